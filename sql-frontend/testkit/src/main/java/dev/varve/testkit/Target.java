package dev.varve.testkit;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CheckReturnValue;
import dev.varve.testkit.internal.description.TargetSpec;
import dev.varve.testkit.internal.description.TargetSpec.Validity;
import dev.varve.testkit.internal.table.Kind;
import java.util.List;
import java.util.Map;

/**
 * The table or view to judge. If its type is given, a column that has the name of a source's
 * column, or is {@linkplain #column mapped} to one, must equal it.
 *
 * <pre>{@code
 * Target.type2("dim", "valid_from", "valid_to").openEnd("9999-12-31").isCurrent("is_current")
 * }</pre>
 *
 * <p>A target is immutable: each method returns a new one.
 */
@CheckReturnValue
public final class Target {
  final TargetSpec spec;

  private Target(TargetSpec spec) {
    this.spec = spec;
  }

  /** A table whose type, columns and conventions are worked out from what its pipeline does. */
  public static Target of(String table) {
    return new Target(TargetSpec.of(table, false, null));
  }

  /** One row for each key that exists, with its latest values. */
  public static Target type1(String table) {
    return new Target(TargetSpec.of(table, true, null));
  }

  /** One row for each version, which holds from its start until just before its end. */
  public static Target type2(String table, String validFrom, String validTo) {
    return new Target(TargetSpec.of(table, true, Validity.halfOpen(validFrom, validTo)));
  }

  /** What an open row has for an end instead of NULL, such as {@code 9999-12-31}. */
  public Target openEnd(String time) {
    Validity old = validity("openEnd");
    return new Target(
        spec.withRows(old.withOpenRows(Kind.timeOf(time), old.isCurrent()), spec.deleted()));
  }

  /** A flag that must be true on open rows and false on the rest. Y and N, or 1 and 0, will do. */
  public Target isCurrent(String column) {
    Validity old = validity("isCurrent");
    return new Target(spec.withRows(old.withOpenRows(old.openEnd(), column), spec.deleted()));
  }

  /** A flag on rows that record a deletion. While such a row holds, its key does not exist. */
  public Target deleted(String column) {
    return new Target(spec.withRows(spec.validity(), column));
  }

  /**
   * Only a change in these attributes of the source starts a version. The others must show the last
   * value that they had during the version.
   */
  public Target track(String column, String... more) {
    TargetSpec type = spec.strict() ? spec.withRows(validity("track"), spec.deleted()) : spec;
    return new Target(
        type.withColumns(List.copyOf(Lists.asList(column, more)), spec.ignore(), spec.columns()));
  }

  /** These attributes of the source are not judged. */
  public Target ignore(String column, String... more) {
    return new Target(
        spec.withColumns(spec.track(), List.copyOf(Lists.asList(column, more)), spec.columns()));
  }

  /** The target has another name for a column of the source. */
  public Target column(String sourceColumn, String targetColumn) {
    Map<String, String> columns =
        ImmutableMap.<String, String>builder()
            .putAll(spec.columns())
            .put(sourceColumn, targetColumn)
            .buildOrThrow();
    return new Target(spec.withColumns(spec.track(), spec.ignore(), columns));
  }

  private Validity validity(String setting) {
    Validity validity = spec.validity();
    if (validity == null) {
      throw new IllegalStateException(
          spec.strict()
              ? "A type 1 target has no versions, so " + setting + " does not apply."
              : setting + " needs a target that Target.type2 describes.");
    }
    return validity;
  }
}
