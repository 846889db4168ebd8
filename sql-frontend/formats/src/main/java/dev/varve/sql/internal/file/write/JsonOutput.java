package dev.varve.sql.internal.file.write;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.varve.sql.internal.type.SqlType;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Writes each row as a JSON object on a line of its own. Numbers keep all their digits. */
public enum JsonOutput {
  LINES,
  /** The lines make up one array. */
  ARRAY,
  /** Each line is the value of the only column, with no object around it. */
  VALUES;

  public void write(PrintedRows rows, Writer out) throws IOException {
    JsonFactory factory =
        new JsonFactoryBuilder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .rootValueSeparator(this == ARRAY ? ",\n" : "\n")
            .build();
    List<String> keys = distinct(rows.names());
    String lineEnd = rows.size() == 0 ? "" : "\n";
    try (JsonGenerator json = factory.createGenerator(out)) {
      json.writeRaw(this == ARRAY ? "[" + lineEnd : "");
      for (int row = 0; row < rows.size(); row++) {
        if (this == VALUES) {
          writeValue(json, rows, row, 0);
          continue;
        }
        json.writeStartObject();
        for (int column = 0; column < rows.width(); column++) {
          json.writeFieldName(keys.get(column));
          writeValue(json, rows, row, column);
        }
        json.writeEndObject();
      }
      json.writeRaw(this == ARRAY ? lineEnd + "]\n" : lineEnd);
    }
  }

  private static void writeValue(JsonGenerator json, PrintedRows rows, int row, int column)
      throws IOException {
    String text = rows.text(row, column);
    SqlType type = rows.type(column);
    if (text == null) {
      json.writeNull();
    } else if (type.isSemiStructured()
        || type.kind() == SqlType.Kind.BOOLEAN
        || (type.isNumeric() && Character.isDigit(text.charAt(text.length() - 1)))) {
      json.writeRawValue(text);
    } else {
      json.writeString(text);
    }
  }

  /** A reader would keep one of two equal keys, so the second ID of a join becomes ID_2. */
  private static List<String> distinct(List<String> names) {
    Set<String> keys = new LinkedHashSet<>();
    for (String name : names) {
      String key = name;
      for (int copy = 2; keys.contains(key) || (copy > 2 && names.contains(key)); copy++) {
        key = name + "_" + copy;
      }
      keys.add(key);
    }
    return List.copyOf(keys);
  }
}
