package dev.varve.testkit.internal.pipeline;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A target table as its user described it. No name has been checked yet.
 *
 * @param validity null for a type 1 table, which holds only the latest values
 * @param deleted a flag on rows that stand for a deletion
 * @param track the source's attributes whose changes start a version; empty for all
 * @param ignore the source's attributes that are not judged
 * @param columns the target's name for each source column that it renames
 */
public record TargetSpec(
    String table,
    @Nullable Validity validity,
    @Nullable String deleted,
    List<String> track,
    List<String> ignore,
    Map<String, String> columns) {

  /**
   * The columns that say when a row of a type 2 table holds.
   *
   * @param openEnd what an open row has for an end, unless that is NULL
   */
  public record Validity(
      String from, String to, @Nullable LocalDateTime openEnd, @Nullable String isCurrent) {}
}
