package dev.varve.sql.internal.binder.from;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.BoundNode;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.logical.Dependencies;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.Pivot;
import dev.varve.sql.internal.syntax.query.SelectBuilder;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Finds the columns of a PIVOT on ANY or a subquery, by running a query while planning. */
final class PivotHeadings {
  private static final int MAX_HEADINGS = 10_000;
  private static final String VALUES = "$VALUES";

  private PivotHeadings() {}

  /** The same PIVOT with its values listed. */
  static Pivot listed(Pivot pivot, Scope scope) {
    SqlNode query = pivot.values();
    if (query == null) {
      return pivot;
    }
    Terms terms = new Terms(scope);
    BoundTable table = scope.resolve(query);
    if (table.fields().size() != 1 || !Dependencies.of(table.rows()).correlations().isEmpty()) {
      throw scope.error(
          query,
          INVALID_QUERY.error("The values of PIVOT must be one column, and read no outer query."));
    }
    Set<Variant> values = new LinkedHashSet<>(read(table, pivot, scope).elements());
    if (values.size() > MAX_HEADINGS) {
      throw scope.error(
          query, LIMIT_EXCEEDED.error("PIVOT would make more than %,d columns.", MAX_HEADINGS));
    }

    if (values.isEmpty()
        && scope.resolve(SelectBuilder.allFrom(pivot.source())).fields().size() <= 2) {
      throw scope.error(pivot, INVALID_QUERY.error("PIVOT found no value, and so has no column."));
    }
    scope.planning().noteCall(Volatility.STABLE);

    List<Pivot.Heading> headings = new ArrayList<>();
    for (Variant wrapped : values) {
      Variant value = wrapped.elements().get(0).defined();
      BoundExpression term =
          value == null
              ? terms.literal(Value.NULL, pivot)
              : terms.cast(terms.literal(Value.of(value), pivot), table.types().get(0), pivot);
      Object text = scope.planning().evaluate(terms.cast(term, SqlType.VARCHAR, pivot)).value();
      boolean bare = text == null || term.type().isNumeric() || term.type().equals(SqlType.BOOLEAN);
      String name = bare ? Ascii.toUpperCase(String.valueOf(text)) : "'" + text + "'";
      headings.add(Pivot.Heading.of(new BoundNode(term, pivot), name, pivot.suffix()));
    }
    return pivot.withHeadings(headings);
  }

  /** The values in order, each in an array of its own, since ARRAY_AGG would skip NULL. */
  private static Variant read(BoundTable table, Pivot pivot, Scope scope) {
    SqlParserPos at = pivot.getParserPosition();
    SqlNode all =
        FunctionCall.of(
            "ARRAY_AGG", at, FunctionCall.of("ARRAY_CONSTRUCT", at, new SqlIdentifier(VALUES, at)));
    SqlNode source =
        TableReference.of(new ObjectName.Written(QualifiedName.of(VALUES), Positions.of(pivot)));
    BoundExpression term =
        ExpressionBinder.constants(
                scope.withCte(VALUES, () -> table.renamed(List.of(VALUES), VALUES)))
            .resolve(new SelectBuilder(List.of(all), at).from(source).build());
    return (Variant) requireNonNull(scope.planning().evaluate(term).value());
  }
}
