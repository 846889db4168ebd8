package dev.varve.testkit;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CheckReturnValue;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.SourceSpec;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * A table that batches of changes go into. Its other columns are the attributes. Whatever is left
 * unsaid is worked out, and a column may be a path into JSON, such as {@code payload:after.id}.
 *
 * <pre>{@code
 * Source.appending("feed").key("id").time("changed_at").deleted("is_delete")
 * }</pre>
 *
 * <p>A source is immutable: each method returns a new one.
 */
@CheckReturnValue
public final class Source {
  final SourceSpec spec;

  private Source(SourceSpec spec) {
    this.spec = spec;
  }

  /** A table that is loaded in whichever way its pipeline's SQL shows. */
  public static Source of(String table) {
    return new Source(SourceSpec.UNSAID.withTable(table));
  }

  /** A table to which each batch is added. */
  public static Source appending(String table) {
    return of(table, Load.APPEND);
  }

  /** A table that is emptied before each batch. */
  public static Source replacing(String table) {
    return of(table, Load.REPLACE);
  }

  /**
   * A table with one current row for each key, kept by INSERT, UPDATE and DELETE. Each change
   * happens at the clock's time, so it needs no time column.
   */
  public static Source upserting(String table) {
    return of(table, Load.UPSERT);
  }

  /** A table that is emptied before each batch, and then gets the current row of every key. */
  public static Source snapshot(String table) {
    return of(table, Load.SNAPSHOT);
  }

  /** A table to which each batch adds the current row of every key, with the snapshot's time. */
  public static Source datedSnapshots(String table) {
    return of(table, Load.DATED_SNAPSHOTS);
  }

  /** The columns that identify what changes. */
  public Source key(String column, String... more) {
    return saying(
        new SourceSpec(
            null, List.copyOf(Lists.asList(column, more)), null, null, null, null, Map.of()));
  }

  /** The column that says when a change happened. */
  public Source time(String column) {
    return saying(new SourceSpec(null, List.of(), column, null, null, null, Map.of()));
  }

  /** The flag or operation code that marks a deletion. */
  public Source deleted(String column) {
    return saying(new SourceSpec(null, List.of(), null, column, null, null, Map.of()));
  }

  /**
   * Promises that no change, when it is delivered, is more than this much older than the newest.
   */
  public Source maxLateness(Duration limit) {
    return saying(new SourceSpec(null, List.of(), null, null, null, limit, Map.of()));
  }

  /** Generates only these values for a column, instead of any that its type allows. */
  public Source values(String column, Object value, Object... more) {
    Map<String, List<Object>> values =
        ImmutableMap.<String, List<Object>>builder()
            .putAll(spec.values())
            .put(column, List.copyOf(Lists.asList(value, more)))
            .buildOrThrow();
    return saying(new SourceSpec(null, List.of(), null, null, null, null, values));
  }

  private Source saying(SourceSpec more) {
    return new Source(more.orElse(spec));
  }

  private static Source of(String table, Load load) {
    return new Source(new SourceSpec(table, List.of(), null, null, load, null, Map.of()));
  }
}
