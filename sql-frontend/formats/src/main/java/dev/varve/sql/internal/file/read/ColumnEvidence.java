package dev.varve.sql.internal.file.read;

import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.scan.Sample;
import dev.varve.sql.internal.file.scan.TextRow.Form;
import org.jspecify.annotations.Nullable;

/** What the first pass learns of one column. It takes the same room for any number of rows. */
final class ColumnEvidence {
  final NumberEvidence numbers = new NumberEvidence();
  final DateEvidence dates;

  private @Nullable Sample first;
  private long texts;
  private boolean booleans = true;
  private boolean strings;
  private boolean literals;
  private boolean nested;

  ColumnEvidence(ReadOptions options) {
    this.dates = new DateEvidence(options.dateOrder());
  }

  /** Whether the text is what exports leave for a missing number, date or flag. */
  static boolean isGap(String stripped) {
    return stripped.isEmpty() || stripped.equals("NULL") || stripped.equals("null");
  }

  void add(String text, Form form, long line) {
    texts++;
    String value = text.strip();
    if (form == Form.STRING ? value.isEmpty() : isGap(value)) {
      return;
    }
    if (first == null) {
      first = new Sample(text, line);
    }
    strings |= form == Form.STRING;
    literals |= form == Form.LITERAL;
    nested |= form == Form.NESTED;
    booleans = booleans && (value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false"));
    numbers.add(value, line);
    dates.add(value, line);
  }

  /** The first value, or null if the column has only gaps. */
  @Nullable Sample first() {
    return first;
  }

  /** How many fields are not NULL. */
  long textCount() {
    return texts;
  }

  boolean areBooleans() {
    return booleans;
  }

  boolean hasJsonStrings() {
    return strings;
  }

  boolean hasJsonLiterals() {
    return literals;
  }

  boolean hasNestedJson() {
    return nested;
  }
}
