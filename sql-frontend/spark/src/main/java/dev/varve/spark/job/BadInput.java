package dev.varve.spark.job;

import com.google.errorprone.annotations.FormatMethod;

/** A fault in the arguments or the files. Its message is all that the user needs to see. */
final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1;

  @FormatMethod
  BadInput(String format, Object... arguments) {
    super(format.formatted(arguments));
  }
}
