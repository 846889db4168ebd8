package dev.varve.cli.internal.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.io.Resources;
import dev.varve.cli.internal.command.BadInput;
import dev.varve.sql.internal.display.Lane;
import dev.varve.sql.internal.display.Lane.Flaw;
import dev.varve.sql.internal.file.OutputFile;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Writes a history as one web page. The data goes in as JSON, which the page's script puts on the
 * screen only as text.
 */
final class TimelinePage {
  private static final int MOST_VERSIONS = 200_000;
  private static final String DATA_PLACE = "{{data}}";

  private final DrawnHistory versions;
  private final JsonGenerator json;

  private TimelinePage(DrawnHistory versions, JsonGenerator json) {
    this.versions = versions;
    this.json = json;
  }

  static void write(DrawnHistory versions, String title, Path file) throws IOException {
    if (versions.rows().size() > MOST_VERSIONS) {
      throw new BadInput(
          "--html draws up to %,d versions, but there are %,d. Use a part of the data.",
          MOST_VERSIONS, versions.rows().size());
    }
    StringWriter data = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(data)) {
      new TimelinePage(versions, json).writeData(title);
    }
    String template =
        Resources.toString(Resources.getResource(TimelinePage.class, "timeline.html"), UTF_8);
    // Without a "<", no text can close the script element that holds it.
    String page = template.replace(DATA_PLACE, data.toString().replace("<", "\\u003C"));
    OutputFile.write(file, writer -> writer.write(page));
  }

  private void writeData(String title) throws IOException {
    json.writeStartObject();
    json.writeStringField("title", title);
    json.writeArrayFieldStart("columns");
    for (String name : versions.rows().names()) {
      json.writeString(name);
    }
    json.writeEndArray();
    json.writeArrayFieldStart("tracked");
    for (int column : versions.tracked()) {
      json.writeNumber(column);
    }
    json.writeEndArray();
    json.writeArrayFieldStart("lanes");
    for (int[] group : versions.byKey()) {
      writeLane(group);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void writeLane(int[] group) throws IOException {
    Lane lane = versions.lane(group);
    json.writeStartObject();
    json.writeStringField("key", lane.name());
    json.writeArrayFieldStart("versions");
    for (int row : group) {
      json.writeStartObject();
      writeTime("from", versions.start(row));
      writeTime("to", versions.drawnEnd(row));
      json.writeArrayFieldStart("values");
      for (int column = 0; column < versions.rows().width(); column++) {
        json.writeString(versions.rows().text(row, column));
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("flaws");
    for (Flaw flaw : lane.flaws()) {
      json.writeStartObject();
      json.writeStringField("kind", flaw.kind().name().toLowerCase(Locale.ROOT));
      writeTime("from", flaw.from());
      writeTime("to", flaw.end().equals(LocalDateTime.MAX) ? null : flaw.end());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  /** As milliseconds since 1970, with their fraction. */
  private void writeTime(String name, @Nullable LocalDateTime time) throws IOException {
    json.writeFieldName(name);
    if (time == null) {
      json.writeNull();
    } else {
      json.writeNumber(
          time.toEpochSecond(ZoneOffset.UTC) * 1e3
              + time.getLong(ChronoField.MICRO_OF_SECOND) / 1e3);
    }
  }
}
