package dev.varve.cli.internal.command;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;

/** Ends a command with a message that names the cause and the remedy, and no stack trace. */
public final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1L;

  @FormatMethod
  public BadInput(String format, Object... arguments) {
    super(String.format(Locale.ROOT, format, arguments));
  }
}
