package dev.varve.sql.internal.dynamic.refresh;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import dev.varve.engine.internal.history.HistoryState;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives a dynamic table other columns. One that keeps its name keeps its values. */
public final class Reshape {
  private Reshape() {}

  /**
   * Adds, drops, retypes and orders columns, and says whether there was anything to do.
   *
   * @param wanted their fields mean nothing
   */
  public static boolean to(
      List<TableColumn> wanted,
      RefreshDefinition recipe,
      TableWriter writer,
      StatementContext context) {
    List<TableColumn> old = writer.definition().columns();
    if (wanted.equals(old)) {
      return false;
    }
    // Values may be thrown away only if the next refresh computes them all again.
    boolean recomputed =
        recipe instanceof RefreshDefinition.Select select && select.frozen() == null;
    for (TableColumn column : old) {
      Optional<TableColumn> successor =
          wanted.stream().filter(other -> other.name().equals(column.name())).findFirst();
      if (successor.isPresent() && holdsCellsOf(successor.get().type(), column.type())) {
        continue;
      }
      if (successor.isPresent() && !recomputed) {
        throw INVALID_DEFINITION.error(
            "Column %s holds values, and cannot change from %s to %s. Replace the table.",
            column.name(), column.type(), successor.get().type());
      }
      drop(column, writer);
    }
    List<TableColumn> columns = new ArrayList<>();
    for (TableColumn column : wanted) {
      TableColumn stored =
          writer
              .definition()
              .findColumn(column.name())
              .orElseGet(() -> writer.addColumn(new Field(column.name(), column.type()), null));
      columns.add(
          stored
              .withType(column.type())
              .withNotNull(column.notNull())
              .withDefault(column.defaultValue())
              .withComment(column.comment()));
    }
    context.editor().alterTable(writer.table().id(), table -> table.withColumns(columns));
    return true;
  }

  private static boolean holdsCellsOf(SqlType type, SqlType old) {
    return type.equals(old) || (type.kind() == old.kind() && Cast.of(old, type).keepsCells());
  }

  private static void drop(TableColumn column, TableWriter writer) {
    boolean needed =
        writer.definition().constraints().stream()
                .anyMatch(c -> c.fields().contains(column.field()))
            || (writer.state() instanceof HistoryState history
                && history.shape().isStructural(column.field()));
    if (needed) {
      throw INVALID_DEFINITION.error(
          "Column %s belongs to a key or a period, so it cannot be dropped or change its type.",
          column.name());
    }
    writer.dropColumn(column);
  }
}
