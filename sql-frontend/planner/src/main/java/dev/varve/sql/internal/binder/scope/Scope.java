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
   * A view or a derivation that is being expanded.
   *
   * @param owner the view, or the relation that the derivation belongs to
   * @param at the past state in which its tables are read
   */
  record Expansion(
      String label,
      QualifiedName owner,
      QualifiedName home,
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
    return inside(
        new Expansion("view " + view.name(), view.name(), view.home(), site(use), at, expansion));
  }

  /** The scope of a policy or a virtual column. A policy reads other tables as they are now. */
  public Scope inside(Relation.Derivation derivation, Position use) {
    return inside(
        new Expansion(
            derivation.label(), derivation.owner(), derivation.home(), site(use), null, expansion));
  }

  private Scope inside(Expansion inner) {
    for (Expansion outer = expansion; outer != null; outer = outer.outer()) {
      if (outer.label().equals(inner.label())) {
        throw inner.use().locate(INVALID_DEFINITION.error("The %s reads itself.", inner.label()));
      }
    }
    return new Scope(planning, null, null, inner);
  }

  /** The scope of a function's body and defaults. */
  public Scope inside(UserFunction function, Position use) {
    return inside(
        new Expansion(
            "function " + function.signature(),
            function.name(),
            function.home(),
            site(use),
            at(),
            expansion));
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
    return expansion == null ? null : expansion.home();
  }

  /** The view or table whose stored text this is. */
  public @Nullable QualifiedName owner() {
    return expansion == null ? null : expansion.owner();
  }

  public @Nullable PointInTime at() {
    return expansion == null ? null : expansion.at();
  }

  public SourceLocation site(Position position) {
    return new SourceLocation(
        position,
        expansion == null ? null : new SourceLocation.ViewUse(expansion.label(), expansion.use()));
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
