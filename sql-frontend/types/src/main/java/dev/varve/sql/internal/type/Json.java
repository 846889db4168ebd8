package dev.varve.sql.internal.type;

import dev.varve.sql.internal.type.variant.JsonReader;
import dev.varve.sql.internal.type.variant.JsonWriter;
import dev.varve.sql.internal.type.variant.Variant;
import org.jspecify.annotations.Nullable;

/** JSON text to and from variants. Dates and bytes inside one follow the session's formats. */
public final class Json {
  private Json() {}

  /** The value in the text, or null if the text is blank. A duplicate key is an error. */
  public static @Nullable Variant parse(String text) {
    return JsonReader.read(text, JsonReader.DuplicateKeys.FAIL);
  }

  /** On one line, as TO_JSON gives it. */
  public static String compact(Variant value, Formats formats) {
    return JsonWriter.compact(value, scalar -> Printing.print(scalar, formats));
  }

  /** Indented, as a client receives a VARIANT, OBJECT or ARRAY column. */
  public static String pretty(Variant value, Formats formats) {
    return JsonWriter.indented(value, scalar -> Printing.print(scalar, formats));
  }
}
