package dev.varve.sql.internal.type.variant;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Writes a variant as JSON, with the keys of objects in order. */
public final class JsonWriter {
  private static final MathContext DOUBLE_DIGITS = new MathContext(16, RoundingMode.HALF_EVEN);

  private final StringBuilder json = new StringBuilder();
  private final boolean indented;
  private final Function<Object, String> asText;

  private JsonWriter(boolean indented, Function<Object, String> asText) {
    this.indented = indented;
    this.asText = asText;
  }

  /**
   * JSON without white space.
   *
   * @param asText prints the scalars that JSON lacks, such as dates
   */
  public static String compact(Variant value, Function<Object, String> asText) {
    return new JsonWriter(false, asText).document(value);
  }

  /** Like {@link #compact}, with each member and element on a line of its own. */
  public static String indented(Variant value, Function<Object, String> asText) {
    return new JsonWriter(true, asText).document(value);
  }

  private String document(Variant value) {
    write(value, 0);
    return json.toString();
  }

  private void write(Variant value, int depth) {
    switch (value.type()) {
      case NULL_VALUE -> json.append("null");
      case UNDEFINED -> json.append("undefined");
      case OBJECT -> {
        json.append('{');
        for (Map.Entry<String, Variant> member : value.members().entrySet()) {
          newLine(depth + 1);
          quote(member.getKey());
          json.append(indented ? ": " : ":");
          write(member.getValue(), depth + 1);
          json.append(',');
        }
        close('}', depth);
      }
      case ARRAY -> {
        json.append('[');
        for (Variant element : value.elements()) {
          newLine(depth + 1);
          write(element, depth + 1);
          json.append(',');
        }
        close(']', depth);
      }
      default -> writeScalar(requireNonNull(value.scalar()));
    }
  }

  private void writeScalar(Object scalar) {
    if (scalar instanceof BigDecimal number) {
      json.append(number.toPlainString());
    } else if (scalar instanceof Double number && Double.isFinite(number)) {
      json.append(String.format(Locale.ROOT, "%.15e", new BigDecimal(number, DOUBLE_DIGITS)));
    } else if (scalar instanceof Double || scalar instanceof Boolean) {
      json.append(scalar);
    } else {
      quote(scalar instanceof String text ? text : asText.apply(scalar));
    }
  }

  private void close(char bracket, int depth) {
    if (json.charAt(json.length() - 1) == ',') {
      json.setLength(json.length() - 1);
      newLine(depth);
    }
    json.append(bracket);
  }

  private void newLine(int depth) {
    if (indented) {
      json.append('\n').append("  ".repeat(depth));
    }
  }

  private void quote(String text) {
    json.append('"');
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      int escape = "\"\\\b\f\n\r\t".indexOf(character);
      if (escape >= 0) {
        json.append('\\').append("\"\\bfnrt".charAt(escape));
      } else if (character < ' ') {
        json.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(character));
      } else {
        json.append(character);
      }
    }
    json.append('"');
  }
}
