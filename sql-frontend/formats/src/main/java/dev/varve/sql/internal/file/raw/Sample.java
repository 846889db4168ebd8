package dev.varve.sql.internal.file.raw;

import dev.varve.sql.internal.display.DisplayText;
import org.jspecify.annotations.Nullable;

/** A value and its line, kept to be shown in a message. */
public record Sample(String text, long line) {
  /** The text in quotes, short and safe to print. */
  public static String quoted(String text) {
    String start = text.length() > 200 ? text.substring(0, 200) : text;
    return "'" + DisplayText.cut(DisplayText.printable(start), 60) + "'";
  }

  /** This sample or the other, whichever comes first in the file. */
  public Sample orEarlier(@Nullable Sample other) {
    return other != null && other.line <= line ? other : this;
  }

  @Override
  public String toString() {
    return quoted(text);
  }
}
