package dev.varve.sql.internal.binder.scope;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import com.google.common.collect.ImmutableMap;
import dev.varve.sql.internal.algebra.Algebra;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.namespace.CatalogReader;
import dev.varve.sql.internal.namespace.Relation;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.timetravel.Moment;
import dev.varve.sql.internal.type.Value;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * What a query inherits from the text around it.
 *
 * @param ctes the common table expressions that it can name
 * @param enclosure the query whose columns it can read, if it is a subquery
 * @param expansion set inside a view
 */
public record Scope(
    Planning planning,
    ImmutableMap<String, Supplier<BoundTable>> ctes,
    @Nullable OuterScope enclosure,
    @Nullable Expansion expansion) {

  /**
   * A view that is being expanded.
   *
   * @param at the past state in which its tables are read
   * @param tracking set if its changes are wanted; then every result ends in a row id
   */
  record Expansion(
      Relation.View view,
      SourceLocation use,
      @Nullable Function<Execution, Moment> at,
      @Nullable ViewChangePlanner tracking,
      @Nullable Expansion outer) {}

  public static Scope of(Planning planning) {
    return new Scope(planning, ImmutableMap.of(), null, null);
  }

  public Scope withCte(String name, Supplier<BoundTable> definition) {
    return new Scope(
        planning,
        ImmutableMap.<String, Supplier<BoundTable>>builder()
            .putAll(ctes)
            .put(name, definition)
            .buildKeepingLast(),
        enclosure,
        expansion);
  }

  public Scope within(OuterScope inner) {
    return new Scope(planning, ctes, inner, expansion);
  }

  /** The scope of a view's own query, which sees nothing of the query that names it. */
  public Scope insideView(
      Relation.View view,
      Position use,
      @Nullable Function<Execution, Moment> at,
      @Nullable ViewChangePlanner tracking) {
    for (Expansion outer = expansion; outer != null; outer = outer.outer()) {
      if (outer.view().name().equals(view.name())) {
        throw site(use).locate(INVALID_DEFINITION.error("The view %s reads itself.", view.name()));
      }
    }
    return new Scope(
        planning, ImmutableMap.of(), null, new Expansion(view, site(use), at, tracking, expansion));
  }

  /** Resolves a query that stands in this scope. */
  public BoundTable resolve(SqlNode query) {
    return planning.resolve(query, this);
  }

  public Algebra algebra() {
    return planning.algebra();
  }

  public @Nullable QualifiedName home() {
    return expansion == null ? null : expansion.view().home();
  }

  public @Nullable Function<Execution, Moment> at() {
    return expansion == null ? null : expansion.at();
  }

  public @Nullable ViewChangePlanner tracking() {
    return expansion == null ? null : expansion.tracking();
  }

  /** Refuses a construct if the changes of the query are wanted. */
  public void checkTrackable(String construct, SqlNode where) {
    if (tracking() != null) {
      throw error(
          where,
          NOT_SUPPORTED.error(
              "Change tracking is not supported on a view with %s. It can follow projections,"
                  + " filters, inner and cross joins, and UNION ALL.",
              construct));
    }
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
              CatalogReader names = planning.namespace();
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
