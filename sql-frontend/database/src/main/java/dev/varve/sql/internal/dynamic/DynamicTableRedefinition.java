package dev.varve.sql.internal.dynamic;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import com.google.common.collect.ImmutableList;
import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.ColumnDefault;
import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.Validity;
import dev.varve.sql.internal.dynamic.refresh.RefreshDefinition;
import dev.varve.sql.internal.dynamic.refresh.RefreshWatermark;
import dev.varve.sql.internal.dynamic.refresh.Reshape;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.statement.ddl.Properties;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * CREATE OR ALTER of a dynamic table that exists. It keeps the rows and the place in the sources,
 * and refreshes nothing. The statement is first carried out as a replacement that is rolled back,
 * which checks it and shows what the table is to become.
 */
final class DynamicTableRedefinition {
  private static final ImmutableList<String> HISTORY_OPTIONS =
      ImmutableList.of("OPEN_END", "TIES", "REPEATS");

  private DynamicTableRedefinition() {}

  static Output run(
      Declaration declaration,
      CatalogEditor.Creation head,
      SchemaObject<?> old,
      Refresher refresher,
      StatementContext client) {
    if (old.kind() != ObjectKind.DYNAMIC_TABLE) {
      throw Kinds.taken(old.kind(), old.name()).at(head.name().position());
    }
    String backfill = Backfill.label(declaration.statement(), client);

    try (Session worker =
        refresher.instance().openWorker(old.schema(), FileAccess.NONE, client.now())) {
      worker.begin();
      Declaration.Built wanted =
          worker.transact(
              StatementKind.OTHER_DML,
              context -> declaration.build(head.replacing(), context).orElseThrow());
      worker.rollback();
      return worker.transact(
          StatementKind.DDL,
          context -> {
            TableWriter writer = context.writer(context.table(old.id()));
            checkAlterable(writer.table(), wanted, declaration.timing(), backfill);
            return alter(writer, wanted, declaration, context);
          });
    }
  }

  private static Output alter(
      TableWriter writer,
      Declaration.Built wanted,
      Declaration declaration,
      StatementContext context) {
    SchemaObject<TableDefinition> table = writer.table();
    RefreshDefinition recipe = wanted.recipe();
    RefreshWatermark progress = DynamicTable.of(table).progress();
    boolean reshaped = Reshape.to(columns(table.definition(), wanted), recipe, writer, context);
    RefreshWatermark moved = progress.reading(wanted.sources(), context);
    RefreshWatermark next =
        reshaped && recipe instanceof RefreshDefinition.Select ? moved.outdated() : moved;
    if (recipe instanceof RefreshDefinition.Custom
        && writer.definition().isStricterThan(table.definition())) {
      writer.checkStoredRows();
    }
    Instant now = context.now();
    DynamicTable.update(
        table.id(),
        role -> role.withRecipe(recipe).withTiming(declaration.timing(), now).withProgress(next),
        context);

    Properties.replace(table, declaration.statement().options(), context);
    Declaration.link(table.id(), wanted, context);
    return Output.DONE;
  }

  /** A column goes on counting, and stays NOT NULL if a key that was added later holds it. */
  private static List<TableColumn> columns(TableDefinition table, Declaration.Built wanted) {
    List<Integer> key = table.primaryKey().map(TableConstraint.Key::fields).orElse(List.of());
    List<TableColumn> columns = new ArrayList<>();
    for (TableColumn column : wanted.table().definition().columns()) {
      TableColumn old = table.findColumn(column.name()).orElse(null);
      if (old == null) {
        columns.add(column);
        continue;
      }
      boolean counts =
          old.defaultValue() instanceof ColumnDefault.Identity
              && column.defaultValue() instanceof ColumnDefault.Identity;
      columns.add(
          old.withType(column.type())
              .withNotNull(column.notNull() || key.contains(old.field()))
              .withDefault(counts ? old.defaultValue() : column.defaultValue())
              .withComment(column.comment()));
    }
    return columns;
  }

  private static void checkAlterable(
      SchemaObject<TableDefinition> table,
      Declaration.Built wanted,
      Timing timing,
      @Nullable String backfill) {
    DynamicTable role = DynamicTable.of(table);
    TableDefinition next = wanted.table().definition();
    String fixed;
    if (role.recipe().getClass() != wanted.recipe().getClass()) {
      fixed = "the choice between AS and REFRESH USING";
    } else if (backfill != null && !backfill.equals(role.backfill())) {
      fixed = "BACKFILL FROM or START AT";
    } else if (table.persistence() != wanted.table().persistence()) {
      fixed = "TRANSIENT";
    } else if (!period(table.definition(), role.timing()).equals(period(next, timing))) {
      fixed = "the period, or its options,";
    } else if (!constraints(table.definition()).containsAll(constraints(next))) {
      fixed = "the constraints";
    } else {
      return;
    }
    throw INVALID_DEFINITION.error(
        "CREATE OR ALTER cannot change %s of %s. Use CREATE OR REPLACE.", fixed, table);
  }

  private static List<?> period(TableDefinition table, Timing timing) {
    Validity validity = table.validity();
    return validity == null
        ? List.of()
        : List.of(
            validity.name(),
            table.namesOf(List.of(validity.from(), validity.to())),
            HISTORY_OPTIONS.stream()
                .map(option -> String.valueOf(timing.text(option)).toUpperCase(Locale.ROOT))
                .toList());
  }

  /** What each constraint says, whatever its name and the fields that hold its columns. */
  private static List<Object> constraints(TableDefinition table) {
    List<Object> meanings = new ArrayList<>();
    for (TableConstraint constraint : table.constraints()) {
      List<String> columns = table.namesOf(constraint.fields());
      if (constraint instanceof TableConstraint.Key key) {
        meanings.add(List.of(columns, key.primary(), key.rely()));
      } else {
        meanings.add(
            constraint instanceof TableConstraint.Check check ? check.condition().text() : columns);
      }
    }
    return meanings;
  }
}
