package dev.varve.sql.internal.binder.scope;

import static dev.varve.sql.internal.error.ErrorCode.AMBIGUOUS_COLUMN;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;

import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a FROM clause offers.
 *
 * @param unqualified those that {@code *} gives and a bare name can mean; a column of USING is here
 *     once
 */
public record FromColumns(List<Item> items, List<Attribute> unqualified) {
  public static final FromColumns NONE = new FromColumns(List.of(), List.of());

  private static final ImmutableSet<String> UNSUPPORTED_METADATA =
      ImmutableSet.of(
          "METADATA$IS_FROZEN", "METADATA$IS_IMMUTABLE", "METADATA$ROW_LAST_COMMIT_TIME");

  public record Attribute(String name, BoundExpression term) {}

  /**
   * One table in FROM.
   *
   * @param names its alias; or its name as written and in full; or nothing, for a bare subquery
   * @param hidden columns that {@code *} leaves out: a row's handle or its id
   */
  public record Item(List<QualifiedName> names, List<Attribute> columns, List<Attribute> hidden) {
    boolean isNamedBy(List<String> qualifier) {
      return names.stream()
          .map(QualifiedName::parts)
          .anyMatch(
              parts ->
                  parts.size() >= qualifier.size()
                      && parts
                          .subList(parts.size() - qualifier.size(), parts.size())
                          .equals(qualifier));
    }
  }

  public static FromColumns of(Item item) {
    return new FromColumns(List.of(item), item.columns());
  }

  /** The columns of one row, which the terms' expressions read as they are. */
  public static FromColumns ofRow(List<Field> fields) {
    List<Attribute> columns = new ArrayList<>();
    for (Field field : fields) {
      SqlNode node = new SqlIdentifier(field.name(), SqlParserPos.ZERO);
      ColumnRef column = new ColumnRef(columns.size(), field.name(), field.type());
      columns.add(new Attribute(field.name(), BoundExpression.column(node, column)));
    }
    return of(new Item(List.of(), columns, List.of()));
  }

  /** These columns and then those of the other side of a join. */
  FromColumns plus(FromColumns right) {
    return plus(right, List.of());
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

  public FromColumns without(String alias) {
    return items.stream()
        .filter(item -> !item.isNamedBy(List.of(alias)))
        .map(FromColumns::of)
        .reduce(NONE, FromColumns::plus);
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
    if (candidates == null) {
      return null;
    }
    List<Attribute> found = new ArrayList<>(1);
    for (Attribute candidate : candidates) {
      if (candidate.name().equals(column)) {
        found.add(candidate);
      }
    }
    if (found.size() > 1) {
      throw ambiguity(column);
    }
    return found.isEmpty() ? unlisted(column, qualifier, candidates) : found.get(0).term();
  }

  /** A hidden column, or {@code $1} for the first. */
  private @Nullable BoundExpression unlisted(
      String column, List<String> qualifier, List<Attribute> listed) {
    Integer position = column.startsWith("$") ? Ints.tryParse(column.substring(1)) : null;
    if (position != null) {
      return position >= 1 && position <= listed.size() ? listed.get(position - 1).term() : null;
    }
    return items.stream()
        .filter(item -> !qualifier.isEmpty() && item.isNamedBy(qualifier))
        .flatMap(item -> item.hidden().stream())
        .filter(hidden -> hidden.name().equals(column))
        .map(Attribute::term)
        .findFirst()
        .orElse(null);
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

  /** The error for a name that means nothing, with the nearest that would. */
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
