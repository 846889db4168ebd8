package dev.varve.sql.internal.catalog.stage;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/**
 * What a table or a pipe remembers of its loads.
 *
 * @param lastByFile by file id, the last load that keeps the file from being loaded again
 * @param recent the loads of the last 14 days, oldest first
 * @param started when the first file was loaded
 */
public record LoadHistory(
    PMap<String, Mark> lastByFile, PVector<FileLoad> recent, @Nullable Instant started) {

  static final LoadHistory EMPTY = new LoadHistory(HashTreePMap.empty(), TreePVector.empty(), null);

  /** How far back COPY_HISTORY reaches, and how long a pipe remembers a file. */
  public static final Duration RECENT = Duration.ofDays(14);

  private static final Duration REMEMBERED = Duration.ofDays(64);

  /** When a file was loaded, and with what content. */
  public record Mark(String md5, Instant time) {}

  /** Whether a COPY loaded this content under this name in the last 64 days. */
  public boolean hasLoaded(StagedFile file, Instant now) {
    Mark mark = lastByFile.get(file.id());
    return mark != null && mark.md5().equals(file.md5()) && isWithin(REMEMBERED, mark.time(), now);
  }

  /** Whether the file is so old that a load of it could have been forgotten. */
  public boolean isUncertain(StagedFile file, Instant now) {
    return started != null
        && !isWithin(REMEMBERED, started, now)
        && !isWithin(REMEMBERED, file.modified(), now);
  }

  /** Whether a pipe met a file of this name lately. Its content makes no difference. */
  public boolean hasMet(StagedFile file, Instant now) {
    Mark mark = lastByFile.get(file.id());
    return mark != null && isWithin(RECENT, mark.time(), now);
  }

  public LoadHistory marking(FileLoad load) {
    return new LoadHistory(
        lastByFile.plus(load.fileId(), new Mark(load.md5(), load.time())),
        recent,
        started == null ? load.time() : started);
  }

  public LoadHistory listing(FileLoad load) {
    PVector<FileLoad> kept = recent.plus(load);
    while (!isWithin(RECENT, kept.get(0).time(), load.time())) {
      kept = kept.minus(0);
    }
    return new LoadHistory(lastByFile, kept, started);
  }

  private static boolean isWithin(Duration span, Instant time, Instant now) {
    return !time.plus(span).isBefore(now);
  }
}
