package dev.varve.cli.internal.command;

import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.FileErrors;
import dev.varve.testkit.internal.script.InvalidInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;

/** Puts whatever ended a command into words, with no stack trace. */
public final class FailureMessages {
  private FailureMessages() {}

  public static String describe(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      long gigabytes = Runtime.getRuntime().maxMemory() >> 30;
      return "Out of memory. Give Java more, as in JAVA_OPTS=-Xmx" + (2 * gigabytes + 2) + "g.";
    }
    if (failure instanceof BadInput
        || failure instanceof SqlError
        || failure instanceof InvalidInput) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof InvalidPathException) {
      return failure.getMessage() + ". A name beyond ASCII needs a locale such as LC_ALL=C.UTF-8.";
    }
    if (failure instanceof UncheckedIOException e) {
      return describe(requireNonNull(e.getCause()));
    }
    if (failure instanceof IOException e) {
      String file = e instanceof FileSystemException f ? f.getFile() + ": " : "";
      return file + FileErrors.reason(e);
    }
    StackTraceElement[] trace = failure.getStackTrace();
    return "Internal error; please report it: "
        + failure
        + (trace.length > 0 ? " at " + trace[0] : "");
  }
}
