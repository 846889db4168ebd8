package dev.varve.sql.internal.statement.dml.table;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.binder.TargetColumns;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.function.Consumer;

/** The table that a statement writes, as that statement names it. */
public final class WriteTarget {
  public final StatementContext context;
  public final TableWriter writer;
  public final SchemaObject<TableDefinition> table;

  private final ObjectName name;

  private WriteTarget(StatementContext context, TableWriter writer, ObjectName name) {
    this.context = context;
    this.writer = writer;
    this.table = writer.table();
    this.name = name;
  }

  public static WriteTarget locked(ObjectName name, StatementContext context) {
    return new WriteTarget(context, context.writer(name), name);
  }

  /** The table is locked only if it is overwritten. */
  public static WriteTarget forInserts(
      ObjectName name, boolean overwrite, StatementContext context) {
    return overwrite
        ? locked(name, context)
        : new WriteTarget(context, context.inserter(name), name);
  }

  public List<TableColumn> columns() {
    return table.definition().columns();
  }

  public Position position() {
    return name.position();
  }

  /** The places of the listed columns, or of all if none is, for rows of so many values. */
  public int[] insertedIndexes(List<Name> names, int width, Position position) {
    return new TargetColumns(
            table.name(),
            Lists.transform(columns(), TableColumn::name),
            place -> columns().get(place).isVirtual())
        .inserted(names, width, position);
  }

  public Assignment assignment(SqlType from, int index, Position position) {
    TableColumn column = columns().get(index);
    Assignment assignment = new Assignment(from, column, table, position);
    try {
      Coercion.checkKeepsZone(from, column.type());
    } catch (SqlError e) {
      throw Assignment.inColumn(e, column, table).at(position);
    }
    return assignment;
  }

  /** Runs the writer, whose refusals belong at the table's name. */
  public void write(Consumer<TableWriter> action) {
    try {
      action.accept(writer);
    } catch (SqlError e) {
      throw e.at(position());
    }
  }
}
