package dev.varve.sql.internal.statement.dml.table;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;

import com.google.common.collect.Lists;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.namespace.Directive;
import dev.varve.sql.internal.plan.Plan;
import dev.varve.sql.internal.plan.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.SqlType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The table that a statement writes, as that statement names it. */
public final class WriteTarget {
  public final StatementContext context;
  public final TableWriter writer;
  public final SchemaObject<TableDefinition> table;

  private final ObjectName name;
  private final QualifiedName written;
  private final String alias;

  private WriteTarget(
      StatementContext context, TableWriter writer, ObjectName name, @Nullable Name alias) {
    this.context = context;
    this.writer = writer;
    this.table = writer.table();
    this.name = name;
    this.written = context.names().written(name);
    this.alias = alias == null ? written.last() : alias.text();
  }

  public static WriteTarget locked(
      ObjectName name, @Nullable Name alias, StatementContext context) {
    return new WriteTarget(context, context.writer(name), name, alias);
  }

  public static WriteTarget forInserts(ObjectName name, StatementContext context) {
    return new WriteTarget(context, context.inserter(name), name, null);
  }

  public List<TableColumn> columns() {
    return table.definition().columns();
  }

  public Position position() {
    return name.position();
  }

  public String alias() {
    return alias;
  }

  /** The table as a FROM item, whose rows have a {@link #handle}. */
  public SqlNode fromItem() {
    return Nodes.as(Directive.target(written, Positions.toCalcite(position())), alias);
  }

  public SqlNode handle() {
    return new SqlIdentifier(List.of(alias, Directive.HANDLE), Positions.toCalcite(position()));
  }

  /** Plans a query that holds {@link #fromItem}, and that depends on nothing but {@code syntax}. */
  public Plan plan(Object syntax, Supplier<SqlNode> query) {
    // Through IDENTIFIER, the same syntax may name another table next time.
    return Planner.plan(syntax, written, query, context.namespace());
  }

  /** The places of the listed columns, or of all columns if none is listed. */
  int[] indexesOf(List<Name> names) {
    if (names.isEmpty()) {
      return RowNumbers.range(0, columns().size());
    }
    int[] indexes = new int[names.size()];
    BitSet seen = new BitSet();
    for (int i = 0; i < indexes.length; i++) {
      // Names mostly come in the table's order, and searching for each would be quadratic.
      int next = i == 0 ? 0 : indexes[i - 1] + 1;
      boolean inOrder =
          next < columns().size() && columns().get(next).name().equals(names.get(i).text());
      indexes[i] = inOrder ? next : table.definition().indexOf(names.get(i));
      if (seen.get(indexes[i])) {
        throw INVALID_QUERY
            .error("Column %s is given a value twice.", names.get(i).text())
            .at(names.get(i).position());
      }
      seen.set(indexes[i]);
    }
    return indexes;
  }

  /** Like {@link #indexesOf}, for an insert that gives {@code width} values in each row. */
  public int[] insertedIndexes(List<Name> names, int width, Position position) {
    int[] indexes = indexesOf(names);
    if (indexes.length != width) {
      throw INVALID_QUERY
          .error(
              "The insert into %s needs a value for each of (%s): that is %d, not %d.",
              table,
              Arrays.stream(indexes)
                  .mapToObj(index -> columns().get(index).name())
                  .collect(Collectors.joining(", ")),
              indexes.length,
              width)
          .at(position);
    }
    return indexes;
  }

  /** The places of the columns that a SET list assigns. */
  public int[] assignedIndexes(List<Dml.Assignment> assignments) {
    for (Dml.Assignment assignment : assignments) {
      List<String> qualifier = assignment.qualifier();
      if (!qualifier.isEmpty() && !isNamedBy(qualifier)) {
        throw UNKNOWN_COLUMN
            .error(
                "SET can assign columns of %s only, not of %s.",
                alias, new QualifiedName(qualifier))
            .at(assignment.column().position());
      }
    }
    return indexesOf(Lists.transform(assignments, Dml.Assignment::column));
  }

  public boolean isNamedBy(List<String> qualifier) {
    List<String> full = table.name().parts();
    return qualifier.equals(List.of(alias))
        || qualifier.equals(full.subList(Math.max(0, full.size() - qualifier.size()), full.size()));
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
