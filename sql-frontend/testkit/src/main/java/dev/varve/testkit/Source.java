package dev.varve.testkit;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CheckReturnValue;
import dev.varve.testkit.internal.pipeline.Load;
import dev.varve.testkit.internal.pipeline.SourceSpec;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * The table that batches of changes go into. Its other columns are the attributes.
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

  /** The columns that identify what changes. */
  public Source key(String column, String... more) {
    List<String> key = List.copyOf(Lists.asList(column, more));
    return new Source(
        new SourceSpec(
            spec.table(),
            key,
            spec.time(),
            spec.deleted(),
            spec.load(),
            spec.maxLateness(),
            spec.values()));
  }

  /** The DATE or timestamp column that says when a change happened. */
  public Source time(String column) {
    return new Source(
        new SourceSpec(
            spec.table(),
            spec.key(),
            column,
            spec.deleted(),
            spec.load(),
            spec.maxLateness(),
            spec.values()));
  }

  /** The BOOLEAN column that marks a deletion. */
  public Source deleted(String column) {
    return new Source(
        new SourceSpec(
            spec.table(),
            spec.key(),
            spec.time(),
            column,
            spec.load(),
            spec.maxLateness(),
            spec.values()));
  }

  /**
   * Promises that no change, when it is delivered, is more than this much older than the newest.
   */
  public Source maxLateness(Duration limit) {
    return new Source(
        new SourceSpec(
            spec.table(),
            spec.key(),
            spec.time(),
            spec.deleted(),
            spec.load(),
            limit,
            spec.values()));
  }

  /** Generates only these values for a column, instead of any that its type allows. */
  public Source values(String column, Object value, Object... more) {
    Map<String, List<Object>> values =
        ImmutableMap.<String, List<Object>>builder()
            .putAll(spec.values())
            .put(column, List.copyOf(Lists.asList(value, more)))
            .buildOrThrow();
    return new Source(
        new SourceSpec(
            spec.table(),
            spec.key(),
            spec.time(),
            spec.deleted(),
            spec.load(),
            spec.maxLateness(),
            values));
  }

  private static Source of(String table, Load load) {
    return new Source(new SourceSpec(table, List.of(), null, null, load, null, Map.of()));
  }
}
