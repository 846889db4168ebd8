package dev.varve.calcite;

import com.google.common.base.Suppliers;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.Database;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ProjectableFilterableTable;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/**
 * Anything that Varve can read in FROM. A scan is one Varve query for just the wanted columns and
 * rows, so it sees one commit and probes the engine's indexes.
 */
final class VarveTable extends AbstractTable
    implements ProjectableFilterableTable, TranslatableTable {
  private final Database database;
  private final String from;
  private final List<Value> parameters;
  private final List<Field> declared;
  private final Supplier<List<Field>> fields = Suppliers.memoize(this::describe);

  /**
   * The FROM item is SQL, and has a {@code ?} for each parameter.
   *
   * @param declared the columns to show if it cannot be planned, so that only a scan fails and not
   *     a listing of the whole schema; or none
   */
  VarveTable(Database database, String from, List<Value> parameters, List<Field> declared) {
    this.declared = declared;
    this.database = database;
    this.from = from;
    this.parameters = parameters;
  }

  private List<Field> describe() {
    try (ClientSession session = database.connect()) {
      return session.describe("SELECT * FROM " + from, parameters).fields();
    } catch (SqlError e) {
      if (declared.isEmpty()) {
        throw e;
      }
      return declared;
    }
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    RelDataTypeFactory.Builder row = types.builder();
    for (Field field : fields.get()) {
      row.add(field.name(), CalciteValues.type(field.type(), types));
    }
    return row.build();
  }

  @Override
  public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
    return LogicalTableScan.create(context.getCluster(), table, context.getTableHints());
  }

  @Override
  public Enumerable<@Nullable Object[]> scan(
      DataContext context, List<RexNode> filters, int @Nullable [] projects) {
    RelDataTypeFactory types = context.getTypeFactory();
    List<Field> wanted =
        projects == null
            ? fields.get()
            : Arrays.stream(projects).mapToObj(fields.get()::get).toList();
    PushedFilters pushed = new PushedFilters(fields.get(), new RexBuilder(types));
    for (Iterator<RexNode> remaining = filters.iterator(); remaining.hasNext(); ) {
      if (pushed.take(remaining.next())) {
        remaining.remove();
      }
    }
    Result result = read(wanted, pushed);
    List<RelDataType> targets =
        wanted.stream().map(field -> CalciteValues.type(field.type(), types)).toList();
    List<@Nullable Object[]> rows = new ArrayList<>(result.rows().size());
    for (int row = 0; row < result.rows().size(); row++) {
      @Nullable Object[] values = new Object[wanted.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] =
            CalciteValues.value(
                result.fields().get(i), result.rows().column(i).get(row), targets.get(i));
      }
      rows.add(values);
    }
    return Linq4j.asEnumerable(rows);
  }

  private Result read(List<Field> wanted, PushedFilters pushed) {
    StringJoiner columns = new StringJoiner(", ").setEmptyValue("1");
    wanted.forEach(field -> columns.add(PushedFilters.column(field)));
    List<Value> values = new ArrayList<>(parameters);
    values.addAll(pushed.parameters());
    try (ClientSession session = database.connect()) {
      Result result =
          session.execute("SELECT " + columns + " FROM " + from + pushed.whereClause(), values);
      for (int i = 0; i < wanted.size(); i++) {
        if (!result.fields().get(i).type().equals(wanted.get(i).type())) {
          throw ErrorCode.INVALID_STATE.error(
              "Column %s has changed its type since Calcite saw it. Connect again.",
              wanted.get(i).name());
        }
      }
      return result;
    }
  }
}
