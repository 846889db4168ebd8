package dev.varve.cli.internal.dbt;

import static java.util.stream.Collectors.joining;

import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.table.Kind;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The result of a query that a model or a macro asked, as with {@code run_query}.
 *
 * @param rows each cell as Jinja prints it
 */
record QueryAnswer(List<Heading> columns, List<List<@Nullable String>> rows) {
  /** A column. Its type has the protocol's name, such as {@code FIXED}. */
  record Heading(String name, String type, int scale) {
    boolean isInstant() {
      return type.equals("DATE") || type.startsWith("TIMESTAMP");
    }

    boolean isExactNumber() {
      return type.equals("FIXED");
    }
  }

  /** A query that gives this answer. */
  String asQuery() {
    return rows.stream().map(this::select).collect(joining(" UNION ALL "));
  }

  private String select(List<@Nullable String> row) {
    StringJoiner items = new StringJoiner(", ", "SELECT ", "");
    for (int i = 0; i < columns.size(); i++) {
      Heading column = columns.get(i);
      items.add(
          "%s::%s AS %s"
              .formatted(
                  Kind.TEXT.literal(row.get(i)),
                  column.isExactNumber() ? "NUMBER(38, " + column.scale() + ")" : column.type(),
                  QualifiedName.quoteIfNeeded(column.name())));
    }
    return items.toString();
  }
}
