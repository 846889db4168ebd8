package dev.varve.sql.internal.api.lineage;

import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.TableFunction;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.query.TableSample;
import dev.varve.sql.internal.syntax.statement.Apply;
import dev.varve.sql.internal.syntax.statement.Control;
import dev.varve.sql.internal.syntax.statement.Copy;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.Inspection;
import dev.varve.sql.internal.syntax.statement.MultiInsert;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Schedule;
import dev.varve.sql.internal.syntax.statement.Scripting;
import dev.varve.sql.internal.syntax.statement.Snapshot;
import dev.varve.sql.internal.syntax.statement.Staging;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** Which {@link Action} a statement is, and the objects that it acts on. */
final class Classification {
  final List<ObjectName> subjects = new ArrayList<>();
  final Action action;

  Classification(Statement statement) {
    action = classify(statement);
  }

  private static boolean readsOnlyFiles(SqlNode query) {
    List<SqlNode> nodes = SyntaxTrees.nodes(query);
    return nodes.stream().noneMatch(TableReference.class::isInstance)
        && nodes.stream().anyMatch(Classification::isStage);
  }

  static boolean samples(SqlNode query) {
    return SyntaxTrees.nodes(query).stream().anyMatch(TableSample.class::isInstance);
  }

  static boolean isStage(SqlNode node) {
    return node instanceof TableFunction function && function.call().name().equals(Staging.SCAN);
  }

  private Action on(ObjectName subject, Action kind) {
    subjects.add(subject);
    return kind;
  }

  private Action classify(Statement any) {
    if (any instanceof Dml.Insert insert
        && (readsOnlyFiles(insert.query()) || samples(insert.query()))) {
      return on(insert.table(), Action.COPY);
    } else if (any instanceof Dml write) {
      boolean deletes = write instanceof Dml.Delete || write instanceof Dml.Truncate;
      return on(
          write.table(),
          deletes ? Action.DELETE : write instanceof Dml.Update ? Action.UPDATE : Action.INSERT);
    } else if (any instanceof MultiInsert insert) {
      insert.branches().forEach(one -> one.targets().forEach(into -> subjects.add(into.table())));
      insert.otherwise().forEach(into -> subjects.add(into.table()));
      return Action.INSERT;
    } else if (any instanceof Ddl.Swap swap && swap.kind() == ObjectKind.TABLE) {
      subjects.add(swap.name());
      return on(swap.other(), Action.INSERT);
    } else if (any instanceof Ddl.Rename rename && rename.kind() == ObjectKind.TABLE) {
      return on(rename.newName(), Action.RENAME);
    } else if (any instanceof Apply apply) {
      return on(apply.table(), Action.INSERT);
    } else if (any instanceof Copy.Load copy) {
      return on(copy.table(), Action.COPY);
    } else if (any instanceof Copy.FromStage copy) {
      return on(copy.table(), Action.COPY);
    } else if (any instanceof Scripting.Call call) {
      return on(call.name(), Action.CALL);
    } else if (any instanceof Scripting.Anonymous || any instanceof Scripting.Immediate) {
      return Action.BLOCK;
    } else if (any instanceof Ddl.Drop drop) {
      return on(drop.name(), Action.DROP);
    } else if (any instanceof Control control) {
      return classifyControl(control);
    } else if (any instanceof Statement.Query
        || any instanceof Statement.Explain
        || any instanceof Inspection
        || any instanceof Snapshot.CheckHistory) {
      return Action.READ;
    } else if (any instanceof Copy
        || any instanceof Staging.Put
        || any instanceof Staging.Get
        || any instanceof Staging.ListFiles
        || any instanceof Staging.RemoveFiles
        || any instanceof Staging.RefreshPipe) {
      return Action.FILES;
    } else if (any instanceof Schedule.ExecuteTask
        || any instanceof Schedule.Refresh
        || any instanceof Snapshot.Run) {
      return Action.SCHEDULE;
    }
    return classifyDefinition(any);
  }

  private static Action classifyControl(Control control) {
    if (control instanceof Control.SetClock || control instanceof Control.AdvanceClock) {
      return Action.MOVE_CLOCK;
    }
    return control instanceof Control.Use
        ? Action.USE
        : control instanceof Control.AlterSession ? Action.OTHER : Action.CONTROL;
  }

  private Action classifyDefinition(Statement any) {
    if (any instanceof Ddl.CreateTable create) {
      return on(create.name(), Action.CREATE_TABLE);
    } else if (any instanceof Ddl.CreateTableLike create) {
      return on(create.name(), Action.CREATE_TABLE);
    } else if (any instanceof Ddl.Clone create && create.kind() == ObjectKind.TABLE) {
      return on(create.name(), Action.CREATE_TABLE);
    } else if (any instanceof Ddl.AlterTable alter) {
      return on(alter.name(), Action.ALTER_TABLE);
    } else if (any instanceof Ddl.CreateView create) {
      return on(create.name(), Action.CREATE_VIEW);
    } else if (any instanceof Ddl.CreateStream create) {
      return on(create.name(), Action.CREATE_STREAM);
    } else if (any instanceof Schedule.CreateDynamicTable create) {
      return on(create.name(), Action.CREATE_DYNAMIC_TABLE);
    } else if (any instanceof Snapshot.Create create) {
      return on(create.name(), Action.CREATE_SNAPSHOT);
    } else if (any instanceof Schedule.CreateTask create) {
      return on(create.name(), Action.CREATE_TASK);
    } else if (any instanceof Scripting.CreateRoutine create
        && create.kind() == ObjectKind.PROCEDURE) {
      return on(create.name(), Action.CREATE_PROCEDURE);
    } else if (any instanceof Staging.CreatePipe create) {
      return on(create.name(), Action.CREATE_PIPE);
    }
    return Action.OTHER;
  }
}
