package dev.varve.testkit.internal.infer;

import com.google.common.collect.Iterables;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.description.TargetSpec;
import dev.varve.testkit.internal.run.ColumnFinder;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a target's description says about the fields of its sources. */
final class StatedColumns {
  private final TargetSpec spec;
  private final Places places;
  private final Map<SourceField, String> renamed = new HashMap<>();
  private final Set<SourceField> ignored = new HashSet<>();
  private final Set<SourceField> tracked = new HashSet<>();

  StatedColumns(TargetSpec spec, List<SourceField> fields, Places places) {
    this.spec = spec;
    this.places = places;
    FieldNames names = new FieldNames(fields, places);
    spec.columns()
        .forEach((from, to) -> renamed.put(names.find("target.columns." + from, from), to));
    spec.ignore().forEach(name -> ignored.add(names.claim("target.ignore", name)));
    spec.track().forEach(name -> tracked.add(names.claim("target.track", name)));
  }

  boolean ignores(SourceField field) {
    return ignored.contains(field);
  }

  /** Whether a change of the field starts a version, as far as the description says. */
  boolean tracks(SourceField field) {
    return tracked.isEmpty() || tracked.contains(field);
  }

  /** Whether the description says which columns keep a history. */
  boolean saysWhatIsTracked() {
    return spec.strict() || !tracked.isEmpty();
  }

  boolean overwrites(TableName target, ResultTable table, ResultColumn column) {
    return lists("target.overwrite", spec.overwrite(), target, table, column);
  }

  /** The column that must equal a field. */
  Optional<ResultColumn> counterpart(TableName target, ResultTable table, SourceField field) {
    if (ignores(field)) {
      return Optional.empty();
    }
    if (renamed.containsKey(field)) {
      return Optional.of(
          new ColumnFinder(target, table, places).find("target.columns", renamed.get(field)));
    }
    String name = field.column().name();
    return table
        .find('"' + name.replace("\"", "\"\"") + '"')
        .or(() -> table.find(name))
        .filter(column -> spec.strict() && field.keys().isEmpty())
        .filter(column -> !lists("target.derived", spec.derived(), target, table, column));
  }

  /** The columns that a target would have, for one that has never been seen. */
  List<ResultColumn> presumed(SourceTable source) {
    List<ResultColumn> columns = new ArrayList<>();
    for (SourceField field : Iterables.concat(source.key(), source.attributes())) {
      columns.add(
          renamed.containsKey(field) ? presumed(renamed.get(field), field.kind()) : field.column());
    }
    TargetSpec.Validity validity = spec.validity();
    if (validity != null) {
      Kind kind = source.time() == null ? Kind.TIMESTAMP : source.time().kind();
      Stream.of(validity.from(), validity.to())
          .filter(Objects::nonNull)
          .forEach(name -> columns.add(presumed(name, kind)));
      Stream.ofNullable(validity.isCurrent())
          .forEach(name -> columns.add(presumed(name, Kind.BOOLEAN)));
    }
    Stream.ofNullable(spec.deleted()).forEach(name -> columns.add(presumed(name, Kind.BOOLEAN)));
    return columns;
  }

  private static ResultColumn presumed(String name, Kind kind) {
    return new ResultColumn(SqlText.parseName(name).last(), kind, kind.name(), 0, 9);
  }

  private boolean lists(
      String place, List<String> names, TableName target, ResultTable table, ResultColumn column) {
    ColumnFinder finder = new ColumnFinder(target, table, places);
    return names.stream().anyMatch(name -> finder.find(place, name).equals(column));
  }
}
