package dev.varve.sql.internal.api.lineage;

import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What some SQL may do with one column or JSON path. */
public final class ColumnUse {
  /**
   * A type that the value is given.
   *
   * @param format a format of times, or the digits of a fraction of a second in a count of them
   */
  public record Conversion(SqlType type, @Nullable String format) {}

  final List<Conversion> conversions = new ArrayList<>();
  final Set<Object> constants = new LinkedHashSet<>();
  final Set<Object> examples = new LinkedHashSet<>();
  final Set<ColumnPath> bounds = new LinkedHashSet<>();
  final Set<ColumnPath> partners = new LinkedHashSet<>();
  final Set<Set<ColumnPath>> partitions = new LinkedHashSet<>();
  final Set<Set<ColumnPath>> joins = new LinkedHashSet<>();
  int equations;
  int orderings;
  boolean breaksTies;
  boolean ranged;
  boolean nullTested;
  boolean contrasted;

  ColumnUse() {}

  public List<Conversion> conversions() {
    return Collections.unmodifiableList(conversions);
  }

  /** The texts and numbers that it is tested for. */
  public List<Object> constants() {
    return List.copyOf(constants);
  }

  /** Values that may pass its tests for a pattern, a length or a lower bound. */
  public List<Object> examples() {
    return List.copyOf(examples);
  }

  /** The other columns that it is compared with by size. */
  public Set<ColumnPath> bounds() {
    return Collections.unmodifiableSet(bounds);
  }

  /** The columns that it is equated with, in a join or an IN. */
  public Set<ColumnPath> partners() {
    return Collections.unmodifiableSet(partners);
  }

  /** How often it is equated with a column. */
  public int equations() {
    return equations;
  }

  /** Each PARTITION BY that it is part of. */
  public Set<Set<ColumnPath>> partitions() {
    return Collections.unmodifiableSet(partitions);
  }

  /** The columns of each ON that it is part of. */
  public Set<Set<ColumnPath>> joins() {
    return Collections.unmodifiableSet(joins);
  }

  /**
   * Whether it is compared with a column as a search for changes does: not by a plain {@code =}.
   */
  public boolean isContrasted() {
    return contrasted;
  }

  /** How often it is the first key of an order. */
  public int orderings() {
    return orderings;
  }

  /** Whether it is a later key of an order. */
  public boolean breaksTies() {
    return breaksTies;
  }

  /** Whether it is compared by size with something other than a constant. */
  public boolean isRanged() {
    return ranged;
  }

  /** Whether it is the first key of an order, or is compared by size. */
  public boolean isOrdered() {
    return orderings > 0 || ranged;
  }

  public boolean isNullTested() {
    return nullTested;
  }
}
