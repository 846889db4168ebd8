package dev.varve.testkit;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CheckReturnValue;
import dev.varve.testkit.internal.pipeline.TargetSpec;
import dev.varve.testkit.internal.pipeline.TargetSpec.Validity;
import dev.varve.testkit.internal.table.Kind;
import java.util.List;
import java.util.Map;

/**
 * The table or view to judge. It shows the source's key and attributes under the same names, unless
 * they are {@linkplain #column renamed}; its other columns are not looked at.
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

  /** One row for each key that exists, with its latest values. */
  public static Target type1(String table) {
    return new Target(new TargetSpec(table, null, null, List.of(), List.of(), Map.of()));
  }

  /** One row for each version, which holds from its start until just before its end. */
  public static Target type2(String table, String validFrom, String validTo) {
    return type1(table).with(new Validity(validFrom, validTo, null, null));
  }

  /** What an open row has for an end instead of NULL, such as {@code 9999-12-31}. */
  public Target openEnd(String time) {
    Validity old = validity("openEnd");
    return with(new Validity(old.from(), old.to(), Kind.timeOf(time), old.isCurrent()));
  }

  /** A flag that must be true on open rows and false on the rest. Y and N, or 1 and 0, will do. */
  public Target isCurrent(String column) {
    Validity old = validity("isCurrent");
    return with(new Validity(old.from(), old.to(), old.openEnd(), column));
  }

  /** A flag on rows that record a deletion. While such a row holds, its key does not exist. */
  public Target deleted(String column) {
    return new Target(
        new TargetSpec(
            spec.table(), spec.validity(), column, spec.track(), spec.ignore(), spec.columns()));
  }

  /**
   * Only a change in these attributes of the source starts a version. The others must show the last
   * value that they had during the version.
   */
  public Target track(String column, String... more) {
    List<String> track = List.copyOf(Lists.asList(column, more));
    return new Target(
        new TargetSpec(
            spec.table(), validity("track"), spec.deleted(), track, spec.ignore(), spec.columns()));
  }

  /** These attributes of the source are not judged. */
  public Target ignore(String column, String... more) {
    List<String> ignore = List.copyOf(Lists.asList(column, more));
    return new Target(
        new TargetSpec(
            spec.table(), spec.validity(), spec.deleted(), spec.track(), ignore, spec.columns()));
  }

  /** The target has another name for a column of the source. */
  public Target column(String sourceColumn, String targetColumn) {
    Map<String, String> columns =
        ImmutableMap.<String, String>builder()
            .putAll(spec.columns())
            .put(sourceColumn, targetColumn)
            .buildOrThrow();
    return new Target(
        new TargetSpec(
            spec.table(), spec.validity(), spec.deleted(), spec.track(), spec.ignore(), columns));
  }

  private Target with(Validity validity) {
    return new Target(
        new TargetSpec(
            spec.table(), validity, spec.deleted(), spec.track(), spec.ignore(), spec.columns()));
  }

  private Validity validity(String setting) {
    Validity validity = spec.validity();
    if (validity == null) {
      throw new IllegalStateException(
          "A type 1 target has no versions, so " + setting + " does not apply.");
    }
    return validity;
  }
}
