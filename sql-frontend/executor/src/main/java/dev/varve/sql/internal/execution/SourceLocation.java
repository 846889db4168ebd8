package dev.varve.sql.internal.execution;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a part of a plan was written.
 *
 * @param view set if the position counts in the text of a view, not of the statement
 */
public record SourceLocation(Position position, @Nullable ViewUse view) {
  /** A view or another stored text, such as {@code view V}, and the place that led to it. */
  public record ViewUse(String label, SourceLocation site) {}

  /** The error, placed in the statement's text. */
  public SqlError locate(SqlError error) {
    SqlError placed = error.at(position);
    return view == null ? placed : view.site().locate(placed.inside(view.label()));
  }

  /** The result of {@code work}, whose errors are placed here. */
  public <T> T guard(Supplier<T> work) {
    try {
      return work.get();
    } catch (SqlError e) {
      throw locate(e);
    }
  }
}
