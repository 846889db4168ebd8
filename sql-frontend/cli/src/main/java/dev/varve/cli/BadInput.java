package dev.varve.cli;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;

/** Ends a command with a message that names the cause and the remedy, and no stack trace. */
final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1L;

  @FormatMethod
  BadInput(String format, Object... arguments) {
    super(String.format(Locale.ROOT, format, arguments));
  }
}
