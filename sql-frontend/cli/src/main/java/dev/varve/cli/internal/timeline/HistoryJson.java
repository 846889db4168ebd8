package dev.varve.cli.internal.timeline;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.varve.cli.internal.timeline.PlacedFindings.Placed;
import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.display.EpochNanos;
import dev.varve.sql.internal.file.write.PrintedRows;
import dev.varve.sql.internal.type.SqlType;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * The data of a history's page.
 *
 * <p>A lane is {@code [key, row, ...]}, and a row is {@code [start, end, cell, ...]}. A cell is
 * text, null, or 0 if it equals the one above it, which keeps a wide history small. Findings name a
 * lane and a row by index, and are left out if the history was not checked.
 */
record HistoryJson(String title, DrawnHistory history, Optional<PrintedRows> findings)
    implements Page.Data {
  private static final int SAME_CELL = 0;

  @Override
  public void writeTo(JsonGenerator json) throws IOException {
    List<int[]> lanes = history.byKey();
    Optional<PlacedFindings> placed = findings.map(all -> new PlacedFindings(history, lanes, all));
    SqlType.Kind time = history.rows().type(history.from()).kind();
    json.writeStartObject();
    json.writeStringField("title", title);
    json.writeBooleanField(
        "utc", time == SqlType.Kind.TIMESTAMP_LTZ || time == SqlType.Kind.TIMESTAMP_TZ);
    json.writeObjectField("columns", history.rows().names());
    json.writeObjectFieldStart("roles");
    json.writeObjectField("keys", history.keys());
    json.writeObjectField("tracked", history.tracked());
    json.writeNumberField("from", history.from());
    json.writeNumberField("to", history.to());
    json.writeEndObject();
    json.writeArrayFieldStart("lanes");
    for (int[] lane : lanes) {
      writeLane(lane, json);
    }
    for (String key : placed.map(PlacedFindings::absentKeys).orElse(List.of())) {
      json.writeObject(List.of(List.of(key)));
    }
    json.writeEndArray();
    if (placed.isPresent()) {
      writeFindings(placed.get().all(), json);
    }
    json.writeEndObject();
  }

  private void writeLane(int[] lane, JsonGenerator json) throws IOException {
    PrintedRows rows = history.rows();
    json.writeStartArray();
    json.writeStartArray();
    for (int column : history.keys()) {
      json.writeString(rows.text(lane[0], column));
    }
    json.writeEndArray();
    for (int i = 0; i < lane.length; i++) {
      json.writeStartArray();
      json.writeString(EpochNanos.text(history.start(lane[i])));
      json.writeString(EpochNanos.text(history.drawnEnd(lane[i])));
      for (int column = 0; column < rows.width(); column++) {
        Column cells = rows.cells().column(column);
        if (i > 0 && cells.sameCell(lane[i], cells, lane[i - 1])) {
          json.writeNumber(SAME_CELL);
        } else {
          json.writeString(rows.text(lane[i], column));
        }
      }
      json.writeEndArray();
    }
    json.writeEndArray();
  }

  private static void writeFindings(List<Placed> findings, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("findings");
    for (Placed finding : findings) {
      json.writeStartObject();
      json.writeStringField("problem", finding.problem());
      json.writeStringField("detail", finding.detail());
      json.writeNumberField("lane", finding.place().lane());
      json.writeNumberField("row", finding.place().row());
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
