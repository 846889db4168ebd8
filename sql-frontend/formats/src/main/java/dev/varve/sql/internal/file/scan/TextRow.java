package dev.varve.sql.internal.file.scan;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The fields of one record, as text, and the line on which it starts. */
public final class TextRow {
  /** How a field was written. */
  public enum Form {
    BARE,
    /** In CSV quotes, which some programs put around every field. */
    QUOTED,
    /** A JSON string: it may be a date, but it is no number. */
    STRING,
    /** A JSON number, true or false. */
    LITERAL,
    /** The JSON text of an object or an array. */
    NESTED
  }

  private final long line;
  private @Nullable String[] texts;
  private Form[] forms;
  private int width;

  TextRow(long line, int expectedWidth) {
    this.line = line;
    this.texts = new String[expectedWidth];
    this.forms = new Form[expectedWidth];
  }

  public long line() {
    return line;
  }

  public int width() {
    return width;
  }

  /** The text, or null for NULL and beyond the last field. */
  public @Nullable String text(int field) {
    return field < width ? texts[field] : null;
  }

  /** The form of a field that has text. */
  public Form form(int field) {
    return forms[field];
  }

  void set(int field, @Nullable String text, Form form) {
    if (field >= texts.length) {
      texts = Arrays.copyOf(texts, 2 * field + 1);
      forms = Arrays.copyOf(forms, texts.length);
    }
    texts[field] = text;
    forms[field] = form;
    width = Math.max(width, field + 1);
  }

  boolean isFilled(int field) {
    String text = text(field);
    return text != null && !text.isBlank();
  }

  /** Whether there is nothing but delimiters and spaces, not even quotes. */
  boolean isBlank() {
    for (int field = 0; field < width; field++) {
      if (isFilled(field) || forms[field] == Form.QUOTED) {
        return false;
      }
    }
    return true;
  }

  int filledCount() {
    int count = 0;
    for (int field = 0; field < width; field++) {
      count += isFilled(field) ? 1 : 0;
    }
    return count;
  }
}
