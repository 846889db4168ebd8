package dev.varve.testkit.internal.run;

import com.google.common.collect.Lists;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.table.ResultColumn;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The tables that feed a pipeline. They share its key.
 *
 * <p>With several, a change's key ends with the name of its table, and its values are the
 * attributes of all tables in turn, of which only those of its own table count.
 *
 * @param isUnion whether each says the same things of a key, as opposed to a part of its row
 */
public record Sources(List<SourceTable> tables, boolean isUnion) {
  public static Sources of(SourceTable table) {
    return new Sources(List.of(table), false);
  }

  public SourceTable first() {
    return tables.get(0);
  }

  public boolean isSeveral() {
    return tables.size() > 1;
  }

  public List<SourceField> key() {
    return first().key();
  }

  public List<SourceField> attributes() {
    return tables.stream().flatMap(table -> table.attributes().stream()).toList();
  }

  public boolean isClocked() {
    return tables.stream().anyMatch(SourceTable::isClocked);
  }

  /** The key of a change, without the name of its table. */
  public List<Object> entityOf(Change change) {
    return isSeveral() ? change.key().subList(0, change.key().size() - 1) : change.key();
  }

  public SourceTable tableOf(Change change) {
    Object name = change.key().get(change.key().size() - 1);
    return isSeveral()
        ? tables.stream().filter(one -> one.name().toString().equals(name)).findAny().orElseThrow()
        : first();
  }

  /** A change to one of the tables. */
  public Change change(
      SourceTable table,
      List<Object> entity,
      LocalDateTime time,
      List<@Nullable Object> values,
      boolean deletion) {
    List<Object> key = new ArrayList<>(entity);
    if (isSeveral()) {
      key.add(table.name().toString());
    }
    return new Change(key, time, values, deletion);
  }

  /** The changes of a batch that are for one table, with just its key and attributes. */
  public List<Change> partOf(List<Change> batch, SourceTable table) {
    if (!isSeveral()) {
      return batch;
    }
    int from = offsetOf(table);
    int to = from + table.attributes().size();
    return batch.stream()
        .filter(change -> tableOf(change).equals(table))
        .map(
            one ->
                new Change(
                    entityOf(one), one.time(), one.values().subList(from, to), one.deletion()))
        .toList();
  }

  /** The place of a table's first attribute among all. */
  public int offsetOf(SourceTable table) {
    return tables.subList(0, tables.indexOf(table)).stream()
        .mapToInt(before -> before.attributes().size())
        .sum();
  }

  /** Changes that someone wrote by hand, with cells for their Java values. */
  public List<Change> typed(List<Change> batch) {
    return batch.stream().map(this::typed).toList();
  }

  private Change typed(Change change) {
    List<SourceField> attributes = attributes();
    if (entityOf(change).size() != key().size() || change.values().size() != attributes.size()) {
      throw new IllegalArgumentException(
          "A change to %s needs the key %s and the values %s, unlike %s"
              .formatted(
                  first().name(),
                  SourceField.labels(key()),
                  SourceField.labels(attributes),
                  change));
    }
    return change(
        tableOf(change),
        cells(key(), entityOf(change)).stream().<Object>map(Objects::requireNonNull).toList(),
        change.time(),
        cells(attributes, change.values()),
        change.deletion());
  }

  private static List<@Nullable Object> cells(
      List<SourceField> fields, List<? extends @Nullable Object> values) {
    return ResultColumn.cells(Lists.transform(fields, SourceField::type), values);
  }
}
