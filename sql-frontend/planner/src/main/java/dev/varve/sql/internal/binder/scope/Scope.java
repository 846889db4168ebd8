package dev.varve.sql.internal.binder.scope;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.logical.PointInTime;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.type.Value;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * What a query inherits from the text around it.
 *
 * @param ctes the innermost of the common table expressions that it can name
 * @param enclosure the query whose columns it can read, if it is a subquery
 * @param expansion set inside a view
 */
public record Scope(
    Planning planning,
    @Nullable Cte ctes,
    @Nullable OuterScope enclosure,
    @Nullable Expansion expansion) {

  record Cte(String name, Supplier<BoundTable> definition, @Nullable Cte earlier) {}

  /**
   * A view that is being expanded.
   *
   * @param at the past state in which its tables are read
   */
  record Expansion(
      Relation.View view,
      SourceLocation use,
      @Nullable PointInTime at,
      @Nullable Expansion outer) {}

  public static Scope of(Planning planning) {
    return new Scope(planning, null, null, null);
  }

  public Scope withCte(String name, Supplier<BoundTable> definition) {
    return new Scope(planning, new Cte(name, definition, ctes), enclosure, expansion);
  }

  public @Nullable Supplier<BoundTable> cte(String name) {
    Cte cte = ctes;
    while (cte != null && !cte.name().equals(name)) {
      cte = cte.earlier();
    }
    return cte == null ? null : cte.definition();
  }

  public Scope within(OuterScope inner) {
    return new Scope(planning, ctes, inner, expansion);
  }

  /** The scope of a view's own query, which sees nothing of the query that names it. */
  public Scope insideView(Relation.View view, Position use, @Nullable PointInTime at) {
    for (Expansion outer = expansion; outer != null; outer = outer.outer()) {
      if (outer.view().name().equals(view.name())) {
        throw site(use).locate(INVALID_DEFINITION.error("The view %s reads itself.", view.name()));
      }
    }
    return new Scope(planning, null, null, new Expansion(view, site(use), at, expansion));
  }

  /** Resolves a query that stands in this scope. */
  public BoundTable resolve(SqlNode query) {
    return planning.resolve(query, this);
  }

  public CatalogReader catalog() {
    return planning.catalog();
  }

  public RelOptCluster cluster() {
    return planning.cluster();
  }

  public @Nullable QualifiedName home() {
    return expansion == null ? null : expansion.view().home();
  }

  public @Nullable PointInTime at() {
    return expansion == null ? null : expansion.at();
  }

  public SourceLocation site(Position position) {
    return new SourceLocation(
        position,
        expansion == null
            ? null
            : new SourceLocation.ViewUse(expansion.view().name().toString(), expansion.use()));
  }

  public SourceLocation site(SqlNode node) {
    return site(Positions.of(node));
  }

  public SqlError error(SqlNode where, SqlError error) {
    return site(where).locate(error);
  }

  /** The name that IDENTIFIER(...) or the text gives. */
  public QualifiedName nameOf(ObjectName name) {
    if (name instanceof ObjectName.Written written) {
      return written.name();
    }
    return site(name.position())
        .guard(
            () -> {
              CatalogReader names = catalog();
              Value value =
                  name instanceof ObjectName.InVariable variable
                      ? names.variable(variable.variable())
                      : names.environment().parameter(((ObjectName.InParameter) name).index());
              if (!(value.cell() instanceof String text)) {
                throw TYPE_MISMATCH.error("IDENTIFIER needs a name as text, not %s.", value);
              }
              return Parser.parseName(text);
            });
  }
}
