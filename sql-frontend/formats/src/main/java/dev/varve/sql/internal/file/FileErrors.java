package dev.varve.sql.internal.file;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Words the failures of the file system, whose own messages are often a bare path. */
public final class FileErrors {
  private FileErrors() {}

  /** The error for a failed action, such as {@code "read orders.csv"}. */
  public static SqlError cannot(String action, IOException cause) {
    return ErrorCode.FILE_ERROR.error("Cannot %s: %s.", action, reason(cause)).causedBy(cause);
  }

  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "there is no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission is denied";
    }
    String reason = failure instanceof FileSystemException e ? e.getReason() : failure.getMessage();
    return Objects.requireNonNullElse(reason, failure.getClass().getSimpleName());
  }
}
