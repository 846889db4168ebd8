package dev.varve.sql.internal.dynamic;

import com.google.common.collect.ImmutableList;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.dynamic.refresh.FrozenRegion;
import dev.varve.sql.internal.dynamic.refresh.RefreshDefinition;
import dev.varve.sql.internal.scheduler.option.KeptOptions;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.statement.ddl.Properties;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Schedule;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** ALTER DYNAMIC TABLE, apart from REFRESH and from what can be done to any object. */
final class AlterDynamicTable {
  private static final ImmutableList<String> OPTIONS =
      ImmutableList.<String>builder().addAll(Timing.OPTIONS).addAll(Properties.OF_TABLE).build();

  private AlterDynamicTable() {}

  static Output run(Schedule.AlterDynamicTable alter, StatementContext context) {
    Names names = context.names();
    if (alter.ifExists() && names.find(ObjectKind.DYNAMIC_TABLE, alter.name()).isEmpty()) {
      return Output.DONE;
    }
    SchemaObject<TableDefinition> table =
        names.require(ObjectKind.DYNAMIC_TABLE, TableDefinition.class, alter.name());
    Instant now = context.now();
    if (alter.change() instanceof Schedule.SetOptions change) {
      setOptions(table, change, context);
    } else if (alter.change() instanceof Schedule.SetFrozen change) {
      setFrozen(table, change.condition(), context);
    } else if (alter.change() instanceof Schedule.Suspend) {
      DynamicTable.update(table.id(), role -> role.withState(role.state().suspend(now)), context);
    } else {
      DynamicTable.update(table.id(), role -> role.withState(role.state().resume(now)), context);
    }
    return Output.DONE;
  }

  private static void setOptions(
      SchemaObject<TableDefinition> table, Schedule.SetOptions change, StatementContext context) {
    change.set().allowOnly(OPTIONS, "ALTER DYNAMIC TABLE");
    KeptOptions.named(change.unset()).allowOnly(OPTIONS, "ALTER DYNAMIC TABLE");
    Instant now = context.now();
    DynamicTable.update(
        table.id(), role -> role.withTiming(role.timing().change(change), now), context);
    DependencyGraph.asLastRefreshed(context.catalog()).checkLags(table.id());
    Properties.apply(table, change.set(), change.unset(), context);
  }

  private static void setFrozen(
      SchemaObject<TableDefinition> table, @Nullable Fragment condition, StatementContext context) {
    context.editor().awaitWriters(table);
    if (!(DynamicTable.of(table).recipe() instanceof RefreshDefinition.Select select)) {
      throw Declaration.frozenNeedsQuery();
    }
    if (condition != null) {
      FrozenRegion.check(condition, table.definition(), context.in(table.schema()));
    }
    DynamicTable.update(table.id(), role -> role.withRecipe(select.withFrozen(condition)), context);
  }
}
