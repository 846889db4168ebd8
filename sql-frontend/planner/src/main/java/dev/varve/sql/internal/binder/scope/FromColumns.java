package dev.varve.sql.internal.binder.scope;

import static dev.varve.sql.internal.error.ErrorCode.AMBIGUOUS_COLUMN;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.primitives.Ints;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** The columns that a FROM clause offers. */
public final class FromColumns {
  public static final FromColumns NONE = new FromColumns(List.of(), List.of());

  private static final ImmutableSet<String> UNSUPPORTED_METADATA =
      ImmutableSet.of(
          "METADATA$IS_FROZEN", "METADATA$IS_IMMUTABLE", "METADATA$ROW_LAST_COMMIT_TIME");

  private final List<Item> items;
  private final List<Attribute> unqualified;

  /** For each list of columns that has been searched, its columns by name. */
  private final IdentityHashMap<List<Attribute>, ListMultimap<String, Attribute>> indexes =
      new IdentityHashMap<>(4);

  /** A column under its name. */
  public record Attribute(String name, BoundExpression term) {}

  /**
   * One table in FROM.
   *
   * @param names its alias; or its name as written and in full; or nothing, for a bare subquery
   * @param hidden columns that {@code *} leaves out: a row's handle, the filler of a table without
   *     columns, or the fields and metadata of a staged file
   */
  public record Item(List<QualifiedName> names, List<Attribute> columns, List<Attribute> hidden) {
    boolean isNamedBy(List<String> qualifier) {
      return names.stream().anyMatch(name -> name.endsWith(qualifier));
    }
  }

  private FromColumns(List<Item> items, List<Attribute> unqualified) {
    this.items = items;
    this.unqualified = unqualified;
  }

  /** The columns of one table, of which the last {@code hidden} are left out of {@code *}. */
  public static FromColumns of(List<QualifiedName> names, List<Field> fields, int hidden) {
    List<Attribute> all = new ArrayList<>();
    for (Field field : fields) {
      all.add(new Attribute(field.name(), BoundExpression.column(all.size(), field)));
    }
    List<Attribute> visible = all.subList(0, all.size() - hidden);
    Item item = new Item(names, visible, all.subList(visible.size(), all.size()));
    return new FromColumns(List.of(item), visible);
  }

  /** The columns of a row that belongs to no named table. */
  public static FromColumns ofRow(List<Field> fields) {
    return of(List.of(), fields, 0);
  }

  /** Values under names that belong to no table. */
  public static FromColumns ofValues(List<Attribute> values) {
    return new FromColumns(List.of(new Item(List.of(), values, List.of())), values);
  }

  public List<Item> items() {
    return items;
  }

  /** Those that {@code *} gives and a bare name can mean. A column of USING is here once. */
  public List<Attribute> unqualified() {
    return unqualified;
  }

  /** These columns as the right side of a join, numbered after those of the left side. */
  public FromColumns shifted(int offset) {
    UnaryOperator<List<Attribute>> shift =
        columns ->
            columns.stream()
                .map(column -> new Attribute(column.name(), column.term().shifted(offset)))
                .toList();
    return new FromColumns(
        items.stream()
            .map(item -> new Item(item.names, shift.apply(item.columns), shift.apply(item.hidden)))
            .toList(),
        shift.apply(unqualified));
  }

  /** The columns of a join, with those that it merges first and only once. */
  public FromColumns plus(FromColumns right, List<Attribute> merged) {
    Set<String> mergedNames = merged.stream().map(Attribute::name).collect(Collectors.toSet());
    Stream<Attribute> others =
        Stream.concat(unqualified.stream(), right.unqualified.stream())
            .filter(column -> !mergedNames.contains(column.name()));
    return new FromColumns(
        Stream.concat(items.stream(), right.items.stream()).toList(),
        Stream.concat(merged.stream(), others).toList());
  }

  /** One column of each table, hidden or not. */
  public List<BoundExpression> anchors() {
    return items.stream()
        .map(item -> (item.columns().isEmpty() ? item.hidden() : item.columns()).get(0).term())
        .toList();
  }

  /** The columns of the table that a qualifier names, or all for none; null for an unknown one. */
  public @Nullable List<Attribute> under(List<String> qualifier) {
    if (qualifier.isEmpty()) {
      return unqualified;
    }
    List<Item> named = items.stream().filter(item -> item.isNamedBy(qualifier)).toList();
    if (named.size() == 1) {
      return named.get(0).columns();
    }
    return named.isEmpty()
        ? null
        : named.stream().flatMap(item -> item.columns().stream()).toList();
  }

  /** The column that a name means, or null. Throws if it could mean several. */
  public @Nullable BoundExpression find(List<String> name) {
    String column = Util.last(name);
    List<String> qualifier = name.subList(0, name.size() - 1);
    List<Attribute> candidates = under(qualifier);
    List<Attribute> staged = staged(column, qualifier);
    if (staged.size() > 1) {
      throw ambiguity(column);
    } else if (!staged.isEmpty()) {
      return staged.get(0).term();
    } else if (candidates == null || candidates.isEmpty()) {
      return null;
    }
    List<Attribute> found =
        indexes
            .computeIfAbsent(candidates, all -> Multimaps.index(all, Attribute::name))
            .get(column);
    if (found.size() > 1) {
      throw ambiguity(column);
    }
    return found.isEmpty() ? byPosition(column, candidates) : found.get(0).term();
  }

  /** The hidden columns of stages that a name can mean. No other hidden column can be named. */
  private List<Attribute> staged(String column, List<String> qualifier) {
    if (column.indexOf('$') < 0 || !column.matches("\\$[0-9]+|METADATA\\$.*")) {
      return List.of();
    }
    return items.stream()
        .filter(item -> qualifier.isEmpty() || item.isNamedBy(qualifier))
        .flatMap(item -> item.hidden().stream())
        .filter(hidden -> hidden.name().equals(column))
        .toList();
  }

  /** The column that a name such as {@code $1} means, or null. */
  private static @Nullable BoundExpression byPosition(String name, List<Attribute> columns) {
    Integer position = name.startsWith("$") ? Ints.tryParse(name.substring(1)) : null;
    return position != null && position >= 1 && position <= columns.size()
        ? columns.get(position - 1).term()
        : null;
  }

  private SqlError ambiguity(String column) {
    List<String> owners =
        items.stream()
            .filter(item -> !item.names().isEmpty())
            .filter(item -> item.columns().stream().anyMatch(each -> each.name().equals(column)))
            .map(item -> item.names().get(0).last() + "." + column)
            .distinct()
            .toList();
    String advice =
        owners.size() > 1 ? "Write " + String.join(" or ", owners) : "Give each its own name";
    return AMBIGUOUS_COLUMN.error("The column name %s is ambiguous. %s.", column, advice);
  }

  /** The error for an unknown name, which suggests the closest known one. */
  public SqlError unknown(List<String> name, Collection<String> aliases) {
    List<String> qualifier = name.subList(0, name.size() - 1);
    List<Attribute> candidates = under(qualifier);
    if (candidates == null) {
      return unknownTable(qualifier);
    }
    if (UNSUPPORTED_METADATA.contains(Util.last(name))) {
      return NOT_SUPPORTED.error("The column %s is not supported.", Util.last(name));
    }
    List<String> known =
        Stream.concat(candidates.stream().map(Attribute::name), aliases.stream()).toList();
    return UNKNOWN_COLUMN.error(
        "Invalid identifier %s: there is no such column here.%s",
        new QualifiedName(name), Suggestions.didYouMean(Util.last(name), known));
  }

  public SqlError unknownTable(List<String> qualifier) {
    List<String> known =
        items.stream().flatMap(item -> item.names().stream()).map(QualifiedName::last).toList();
    return UNKNOWN_COLUMN.error(
        "Invalid identifier: no table here is called %s.%s",
        new QualifiedName(qualifier), Suggestions.didYouMean(Util.last(qualifier), known));
  }
}
