package dev.varve.sql.internal.physical;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Streams;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowSource;
import dev.varve.sql.internal.binder.Binder;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.logical.LogicalWrite;
import dev.varve.sql.internal.logical.Nullability;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.logical.TableWrite;
import dev.varve.sql.internal.operator.Explanation;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.Project;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** A compiled statement. It holds no table and no session, and any number of threads may run it. */
public final class Plan {
  private final Operator root;
  private final List<Field> fields;
  private final List<Field> resultFields;
  private final @Nullable TableWrite write;
  private final List<Consumer<Execution>> openers;
  private final Map<String, Operator> subqueries;
  private final Set<Relation> relations;
  private final Volatility volatility;

  Plan(BoundTable statement, Binder binder, Compiler compiler) {
    root = compiler.plan(statement.rows()).operator();
    fields = List.copyOf(statement.fields());
    write = statement.rows() instanceof LogicalWrite node ? node.write : null;
    resultFields = write == null ? withNullability(fields, statement.rows()) : fields;
    openers = compiler.scans().openers();
    subqueries = ImmutableMap.copyOf(compiler.subqueries());
    relations = ImmutableSet.copyOf(binder.relations());
    volatility = binder.volatility();
  }

  /** The columns of a query's result, or of a write's input. */
  public List<Field> fields() {
    return fields;
  }

  /** Like {@link #fields}, and each says whether it can be NULL. */
  public List<Field> resultFields() {
    return resultFields;
  }

  private static List<Field> withNullability(List<Field> fields, RelNode rows) {
    return Streams.zip(
            fields.stream(),
            Nullability.notNull(rows).stream(),
            (field, notNull) -> new Field(field.name(), field.type(), notNull))
        .toList();
  }

  /** What a write does with the rows that its plan gives. */
  public TableWrite write() {
    return requireNonNull(write);
  }

  /** Every table, view and stream that it names, also through views. */
  public Set<Relation> relations() {
    return relations;
  }

  /** That of the most volatile function that it calls. */
  public Volatility volatility() {
    return volatility;
  }

  /** The plan as an indented tree. */
  public List<String> explain() {
    List<String> operators = Explanation.of(root, subqueries);
    if (write == null) {
      return operators;
    }
    List<String> lines =
        new ArrayList<>(List.of(verbOf(write.kind()) + " " + write.table().name()));
    for (int number = 0; number < write.clauses().size(); number++) {
      TableWrite.Clause clause = write.clauses().get(number);
      List<Field> columns = write.table().fields();
      String assigned =
          clause.values().stream()
              .map(value -> " " + columns.get(value.column()).name())
              .collect(joining(","));
      lines.add("  Clause " + number + ": " + clause.action() + assigned);
    }
    operators.forEach(line -> lines.add("  " + line));
    return lines;
  }

  private static String verbOf(TableWrite.Kind kind) {
    return switch (kind) {
      case INSERT -> "Insert into";
      case OVERWRITE -> "Overwrite";
      case UPDATE -> "Update";
      case DELETE -> "Delete from";
      case MERGE -> "Merge into";
    };
  }

  /** The result, with every column worked out. */
  public RowBatch run(Environment environment) {
    return runLazily(environment, null).materialize();
  }

  /**
   * The result, with the last projection evaluated only for the cells that are read. They must be
   * read before the statement ends, and each at most once, since one may draw from a sequence.
   *
   * @param target the rows that a write may reach, with their handles, if the plan reads them
   */
  public RowBatch runLazily(Environment environment, @Nullable RowSource target) {
    Execution run = new Execution(environment, target);
    openers.forEach(opener -> opener.accept(run));
    return root instanceof Project selectList ? selectList.runLazily(run) : root.run(run);
  }
}
