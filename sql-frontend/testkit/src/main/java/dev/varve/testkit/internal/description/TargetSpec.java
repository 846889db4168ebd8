package dev.varve.testkit.internal.description;

import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A target table as its user described it. No name has been checked yet.
 *
 * <p>If its type is given, the description is <i>strict</i>: a convention that it does not state is
 * wrong, and a column with the name of a source's column must equal it. Otherwise both are worked
 * out.
 *
 * @param validity null for a type 1 table, or if the type is not given
 * @param deleted a flag on rows that stand for a deletion
 * @param track the attributes whose changes start a version; empty for all
 * @param overwrite the columns that show their latest value in every version
 * @param derived the columns that need not equal the source's column of the same name
 * @param ignore the source's attributes that are not judged
 * @param columns the target's name for each source column that it renames
 */
public record TargetSpec(
    @Nullable String table,
    boolean strict,
    @Nullable Validity validity,
    @Nullable String deleted,
    List<String> track,
    List<String> overwrite,
    List<String> derived,
    List<String> ignore,
    Map<String, String> columns) {
  public static final TargetSpec UNSAID = of(null, false, null);

  /**
   * The columns that say when a row of a type 2 table holds, and their conventions.
   *
   * @param to null if each row holds until the next starts
   * @param openEnd what an open row has for an end, unless that is NULL
   * @param endsBefore how long before the next version's start a row ends
   * @param firstStart the start of each key's first version, if that is fixed
   * @param daily whether periods are whole days
   * @param loadTime whether a version starts when it is loaded, not when its change happened
   */
  public record Validity(
      String from,
      @Nullable String to,
      @Nullable LocalDateTime openEnd,
      @Nullable String isCurrent,
      Duration endsBefore,
      @Nullable LocalDateTime firstStart,
      boolean daily,
      boolean loadTime) {
    public static Validity halfOpen(String from, String to) {
      return new Validity(from, to, null, null, Duration.ZERO, null, false, false);
    }

    public Validity withOpenRows(@Nullable LocalDateTime end, @Nullable String flag) {
      return new Validity(from, to, end, flag, endsBefore, firstStart, daily, loadTime);
    }
  }

  public static TargetSpec of(@Nullable String table, boolean strict, @Nullable Validity validity) {
    return new TargetSpec(
        table, strict, validity, null, List.of(), List.of(), List.of(), List.of(), Map.of());
  }

  public TargetSpec withTable(String name) {
    return new TargetSpec(
        name, strict, validity, deleted, track, overwrite, derived, ignore, columns);
  }

  public TargetSpec withRows(@Nullable Validity periods, @Nullable String flag) {
    return new TargetSpec(table, strict, periods, flag, track, overwrite, derived, ignore, columns);
  }

  public TargetSpec withColumns(
      List<String> tracked, List<String> ignored, Map<String, String> renamed) {
    return new TargetSpec(
        table, strict, validity, deleted, tracked, overwrite, derived, ignored, renamed);
  }
}
