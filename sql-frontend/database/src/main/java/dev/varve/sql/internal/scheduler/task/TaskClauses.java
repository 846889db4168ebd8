package dev.varve.sql.internal.scheduler.task;

import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.sql.internal.binder.scope.CatalogReader;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.OptionValue;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the clauses that CREATE TASK and ALTER TASK share. */
final class TaskClauses {
  private TaskClauses() {}

  static List<Long> ids(List<ObjectName> tasks, SchemaName home, StatementContext context) {
    Names names = context.in(home).names();
    return tasks.stream()
        .map(name -> names.require(ObjectKind.TASK, name).id())
        .distinct()
        .toList();
  }

  /** The root that a FINALIZE option names. */
  static Optional<Long> finalized(Options options, SchemaName home, StatementContext context) {
    return options
        .find(TaskOptions.FINALIZE)
        .map(option -> ids(List.of(nameIn(option)), home, context).get(0));
  }

  private static ObjectName nameIn(Option option) {
    QualifiedName name =
        option.value() instanceof OptionValue.Word word
            ? word.name()
            : Names.parse(Value.of(option.text()));
    return new ObjectName.Written(name, option.position());
  }

  /** A WHEN clause, if it is a condition. The streams that it names need not exist yet. */
  static @Nullable Fragment when(
      @Nullable Fragment condition, SchemaName home, StatementContext context) {
    if (condition != null) {
      CatalogReader names = context.in(home).rehearsal().namespace();
      SqlType type = Planner.planExpression(condition.node(), List.of(), names).type();
      if (type.kind() != SqlType.Kind.BOOLEAN) {
        throw TYPE_MISMATCH
            .error("The WHEN of a task must be a condition, not a %s.", type)
            .at(Positions.of(condition.node()));
      }
    }
    return condition;
  }
}
