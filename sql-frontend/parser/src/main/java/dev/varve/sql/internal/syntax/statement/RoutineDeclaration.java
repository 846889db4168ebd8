package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.TypeName;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * A procedure or a function, from its arguments to its body.
 *
 * @param strict whether a NULL argument makes the result NULL without running the body
 * @param asCaller whether a procedure runs with its caller's rights
 * @param text the source of the body
 */
public record RoutineDeclaration(
    List<Argument> arguments,
    Returns returns,
    boolean strict,
    boolean immutable,
    boolean asCaller,
    @Nullable String comment,
    Body body,
    String text) {
  /** {@code name type [DEFAULT written]}. */
  public record Argument(Name name, TypeName type, @Nullable Fragment written) {
    public @Nullable SqlNode fallback() {
      return written == null ? null : written.node();
    }
  }

  /** The RETURNS clause. */
  public sealed interface Returns {}

  /** {@code RETURNS type [NOT NULL]}. */
  public record Scalar(TypeName type, boolean notNull) implements Returns {}

  /** {@code RETURNS TABLE (columns)}. A procedure may leave the list empty. */
  public record Table(List<Column> columns) implements Returns {}

  /** A column of a returned table. */
  public record Column(Name name, TypeName type) {}

  /** What follows AS. */
  public sealed interface Body {}

  /** The block of a procedure in SQL. */
  public record Block(Program program) implements Body {}

  /** The expression or query of a function in SQL. */
  public record Sql(SqlNode node) implements Body {}

  /** JavaScript, which is not parsed until it is called. */
  public record JavaScript() implements Body {}
}
