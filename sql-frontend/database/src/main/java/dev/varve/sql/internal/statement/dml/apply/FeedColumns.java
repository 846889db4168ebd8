package dev.varve.sql.internal.statement.dml.apply;

import static dev.varve.sql.internal.error.ErrorCode.AMBIGUOUS_COLUMN;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.statement.Apply;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns that an APPLY takes from its source, by their places in its query's result. */
final class FeedColumns {
  private static final String METADATA_PREFIX = "METADATA$";

  private final List<Field> fields;
  private final int firstSourceColumn;
  private final Set<Integer> chosen = new LinkedHashSet<>();

  /**
   * Keys are always taken. The metadata of a stream or of CHANGES is taken only by name.
   *
   * @param fields those of the query, in which the source's come last
   * @param leftOut the names to leave out when {@code choice} is null
   */
  FeedColumns(
      List<Field> fields,
      int firstSourceColumn,
      List<Name> keys,
      Apply.@Nullable ColumnChoice choice,
      Set<String> leftOut) {
    this.fields = fields;
    this.firstSourceColumn = firstSourceColumn;
    List<Integer> keyColumns = columnsOf(keys);
    if (choice != null && !choice.allExcept()) {
      List<Integer> listed = columnsOf(choice.names());
      keyColumns.stream().filter(key -> !listed.contains(key)).forEach(chosen::add);
      chosen.addAll(listed);
      return;
    }
    Set<String> excluded = choice == null ? leftOut : excepted(choice.names(), keyColumns);
    for (int column = firstSourceColumn; column < fields.size(); column++) {
      String name = fields.get(column).name();
      boolean wanted = !excluded.contains(name) && !name.startsWith(METADATA_PREFIX);
      if (wanted || keyColumns.contains(column)) {
        chosen.add(columnOf(new Name(name, keys.get(0).position())));
      }
    }
  }

  /** The chosen columns, in the order that a new table gives them. */
  Set<Integer> chosen() {
    return chosen;
  }

  Field field(int column) {
    return fields.get(column);
  }

  private Set<String> excepted(List<Name> names, List<Integer> keyColumns) {
    for (Name name : names) {
      if (keyColumns.contains(columnOf(name))) {
        throw INVALID_QUERY
            .error("%s is a key, so COLUMNS cannot leave it out.", name.text())
            .at(name.position());
      }
    }
    return Set.copyOf(Name.texts(names));
  }

  private List<Integer> columnsOf(List<Name> names) {
    List<Integer> columns = new ArrayList<>();
    for (Name name : names) {
      int column = columnOf(name);
      if (columns.contains(column)) {
        throw INVALID_QUERY.error("%s is listed twice.", name.text()).at(name.position());
      }
      columns.add(column);
    }
    return columns;
  }

  private int columnOf(Name name) {
    List<String> names =
        Lists.transform(fields.subList(firstSourceColumn, fields.size()), Field::name);
    int index = names.indexOf(name.text());
    if (index < 0) {
      throw UNKNOWN_COLUMN
          .error(
              "The source has no column %s.%s",
              name.text(), Suggestions.didYouMean(name.text(), names))
          .at(name.position());
    }
    if (index != names.lastIndexOf(name.text())) {
      throw AMBIGUOUS_COLUMN
          .error("The source has several columns named %s. Rename all but one.", name.text())
          .at(name.position());
    }
    return firstSourceColumn + index;
  }
}
