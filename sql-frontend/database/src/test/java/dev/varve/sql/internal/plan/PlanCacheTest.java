package dev.varve.sql.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.binder.scope.CatalogReader;
import dev.varve.sql.internal.binder.scope.UserFunction;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import dev.varve.testing.TestDatabase;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanCacheTest {
  private static final String QUERY = "SELECT n * 2 FROM t";

  /** A namespace in which every table has one column, N, of the given type. */
  private record OneColumn(SqlType type, Runnable onCheck) implements CatalogReader {
    OneColumn(SqlType type) {
      this(type, () -> {});
    }

    @Override
    public Relation relation(QualifiedName name, @Nullable QualifiedName home) {
      return new Relation.Table(name, List.of(new Field("N", type)));
    }

    @Override
    public Optional<UserFunction.Overloads> functions(
        QualifiedName name, @Nullable QualifiedName home) {
      return Optional.empty();
    }

    @Override
    public SqlType variableType(String name) {
      return type;
    }

    @Override
    public Value variable(String name) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void checkInterrupted() {
      onCheck.run();
    }

    @Override
    public SqlType parameterType(int index) {
      return type;
    }

    @Override
    public FunctionTable tableFunction(
        QualifiedName name, List<Value> positional, Map<String, Value> named) {
      return new FunctionTable(List.of(new Field("N", type)), RowBatch.empty(1));
    }

    @Override
    public Environment environment() {
      throw new AssertionError("No value shapes these plans");
    }
  }

  private static Plan plan(String sql, SqlType type) {
    return Planner.plan(((Statement.Query) Parser.parse(sql)).query(), new OneColumn(type));
  }

  @ParameterizedTest
  @ValueSource(strings = {QUERY, "SELECT $n * 2", "SELECT ? * 2"})
  void theSameTextAndShapesShareAPlan(String sql) {
    Plan exact = plan(sql, SqlType.INTEGER);
    Plan approximate = plan(sql, SqlType.FLOAT);

    assertThat(approximate.fields().get(0).type()).isEqualTo(SqlType.FLOAT);
    assertThat(plan(sql, SqlType.INTEGER)).isSameAs(exact);
    assertThat(plan(sql, SqlType.FLOAT)).isSameAs(approximate);
  }

  @Test
  void everyStageOfPlanningCanBeCancelled() {
    SqlNode query =
        ((Statement.Query) Parser.parse("SELECT 1 FROM t a, t b WHERE a.n = b.n")).query();
    for (String stage :
        List.of(".binder.", "HepPlanner", ".optimizer.Optimizer", ".physical.Compiler")) {
      Runnable cancelInStage =
          () -> {
            if (StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().contains(stage)))) {
              throw ErrorCode.CANCELLED.error("Cancelled in %s", stage);
            }
          };

      assertThatThrownBy(() -> Planner.plan(query, new OneColumn(SqlType.INTEGER, cancelInStage)))
          .isInstanceOf(SqlError.class)
          .hasMessageContaining(stage);
    }
  }

  @Test
  void aPlanThatHoldsRowsIsNotKept() {
    String sql = "SELECT * FROM TABLE(f())";

    assertThat(plan(sql, SqlType.INTEGER)).isNotSameAs(plan(sql, SqlType.INTEGER));
  }

  @Test
  void aSharedPlanReadsEachDatabasesOwnRows() {
    TestDatabase first = new TestDatabase().run("CREATE TABLE t AS SELECT 1 AS n");
    TestDatabase second = new TestDatabase().run("CREATE TABLE t AS SELECT 2 AS n");

    first.check(QUERY).returns("2");
    second.check(QUERY).returns("4");
  }

  @Test
  void aCachedPlanKeepsNoNamespaceAlive() {
    String sql =
        """
        WITH c AS (SELECT n FROM t AT(OFFSET => -1) LIMIT 1)
        SELECT SUM(n) OVER (ORDER BY n ROWS 1 PRECEDING), (SELECT MAX(n) FROM c WHERE c.n = t.n), f.value
        FROM t CHANGES(INFORMATION => DEFAULT) AT(OFFSET => -1), LATERAL SPLIT_TO_TABLE(n, ',') f
        """;
    CatalogReader names = new OneColumn(SqlType.INTEGER);
    WeakReference<CatalogReader> reference = new WeakReference<>(names);
    Plan plan = Planner.plan(((Statement.Query) Parser.parse(sql)).query(), names);

    names = null;
    System.gc();

    assertThat(reference.get()).isNull();
    assertThat(plan(sql, SqlType.INTEGER)).isSameAs(plan);
  }
}
