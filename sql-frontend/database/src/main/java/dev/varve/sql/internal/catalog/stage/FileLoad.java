package dev.varve.sql.internal.catalog.stage;

import dev.varve.sql.internal.error.ErrorCode;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What came of loading one file.
 *
 * @param fileId see {@link StagedFile#id}
 * @param location the stage that held it, as listings show that
 * @param path its name there
 * @param pipe the id of the pipe that loaded it, or null for a COPY
 * @param errorLimit how many rejected rows make the whole file fail
 */
public record FileLoad(
    String fileId,
    String md5,
    String location,
    String path,
    long size,
    Instant time,
    String queryId,
    @Nullable Long pipe,
    Status status,
    long rowsParsed,
    long rowsLoaded,
    long errorLimit,
    List<Rejection> rejections) {

  /** How much of the file is in the table. */
  public enum Status {
    LOADED,
    PARTIALLY_LOADED,
    LOAD_FAILED
  }

  /**
   * A row that could not be loaded. Its number and line are 0 if the fault is the whole file's.
   *
   * @param column the table's column at fault, if it is one column
   * @param text the row as the file has it
   */
  public record Rejection(
      ErrorCode code, String message, int row, int line, @Nullable String column, String text) {}

  /** Something about the first rejection, or null if there is none. */
  public <T> @Nullable T first(Function<Rejection, @Nullable T> part) {
    return rejections.isEmpty() ? null : part.apply(rejections.get(0));
  }
}
