package dev.varve.sql.internal.binder;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.type.Field;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** The columns of a table that is written, as a statement names them. */
public final class TargetColumns {
  private final QualifiedName table;
  private final List<String> names;
  private final IntPredicate virtual;
  private final Map<String, Integer> places = new HashMap<>();

  /** {@code virtual} tells whether the column at a place takes no value. */
  public TargetColumns(QualifiedName table, List<String> names, IntPredicate virtual) {
    this.table = table;
    this.names = names;
    this.virtual = virtual;
  }

  static TargetColumns of(Relation.Table table) {
    return new TargetColumns(
        table.name(),
        Lists.transform(table.fields(), Field::name),
        place ->
            table.derivations().stream()
                .anyMatch(
                    one ->
                        one.role() == Relation.Derivation.Role.VIRTUAL_COLUMN
                            && one.column() == place));
  }

  /** The names of the columns that take a value. */
  List<String> stored() {
    return Arrays.stream(storedPlaces()).mapToObj(names::get).toList();
  }

  private int[] storedPlaces() {
    RowNumbers stored = new RowNumbers(names.size());
    for (int place = 0; place < names.size(); place++) {
      if (!virtual.test(place)) {
        stored.add(place);
      }
    }
    return stored.toArray();
  }

  /** The places of the listed columns, or of all if none is, for rows of so many values. */
  public int[] inserted(List<Name> listed, int width, Position position) {
    int[] indexes = listed.isEmpty() ? storedPlaces() : indexesOf(listed);
    if (indexes.length != width) {
      throw INVALID_QUERY
          .error(
              "The insert into table %s needs a value for each of (%s): that is %d, not %d.",
              table,
              Arrays.stream(indexes).mapToObj(names::get).collect(joining(", ")),
              indexes.length,
              width)
          .at(position);
    }
    return indexes;
  }

  int[] indexesOf(List<Name> listed) {
    int[] indexes = new int[listed.size()];
    BitSet seen = new BitSet();
    for (int i = 0; i < indexes.length; i++) {
      Name name = listed.get(i);
      // Names mostly come in the table's order, which spares a small INSERT the map.
      int next = i == 0 ? 0 : indexes[i - 1] + 1;
      indexes[i] = next < names.size() && names.get(next).equals(name.text()) ? next : find(name);
      if (seen.get(indexes[i])) {
        throw INVALID_QUERY
            .error("Column %s is given a value twice.", name.text())
            .at(name.position());
      }
      if (virtual.test(indexes[i])) {
        throw INVALID_QUERY
            .error("Column %s is virtual, so it cannot be given a value.", name.text())
            .at(name.position());
      }
      seen.set(indexes[i]);
    }
    return indexes;
  }

  private int find(Name name) {
    if (places.isEmpty()) {
      names.forEach(column -> places.put(column, places.size()));
    }
    Integer place = places.get(name.text());
    if (place == null) {
      throw UNKNOWN_COLUMN
          .error(
              "The table has no column %s.%s",
              name.text(), Suggestions.didYouMean(name.text(), names))
          .at(name.position());
    }
    return place;
  }
}
