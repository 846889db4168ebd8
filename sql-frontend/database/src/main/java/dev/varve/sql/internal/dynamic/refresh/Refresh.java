package dev.varve.sql.internal.dynamic.refresh;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import dev.varve.engine.internal.store.Delta;
import dev.varve.engine.internal.store.TableState;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.syntax.statement.Apply;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings the rows of one dynamic table up to date, as a part of one statement. */
public final class Refresh {
  private Refresh() {}

  /**
   * What a refresh did.
   *
   * @param reason why the table was rebuilt, if it was
   * @param inserted an updated row counts here and as deleted
   * @param read the rows that its queries took from tables, which is a measure of its cost
   * @param changed the tables that were written since the last refresh
   */
  public record Effect(
      RefreshAction action,
      @Nullable String reason,
      long inserted,
      long deleted,
      long read,
      List<Input> changed) {}

  /** A table that a refresh read. */
  public record Input(QualifiedName name, ObjectKind kind) {}

  /** A refresh's effect, and the progress to be committed with it. */
  public record Done(Effect effect, RefreshWatermark progress) {}

  /** An action, with the reason for a rebuild. */
  record Step(RefreshAction action, @Nullable String reason) {
    static Step of(RefreshAction action) {
      return new Step(action, null);
    }
  }

  /** Plans a recipe, and gives the tables and views that it reads, views expanded. */
  public static Collection<SchemaObject<?>> sources(
      SchemaObject<TableDefinition> table, RefreshDefinition recipe, StatementContext context) {
    long now = context.readCommit();
    RefreshWatermark none =
        new RefreshWatermark(RefreshWatermark.Stage.EMPTY, context.now(), List.of(), recipe);
    RefreshReads window = new RefreshReads(none, now, context);
    StatementContext planning = context.refreshing(table, window).rehearsal();
    if (recipe instanceof RefreshDefinition.Select select) {
      planning.plan(select.query().node());
    } else {
      planning.describe(((RefreshDefinition.Custom) recipe).body().statement());
    }
    return window.sources();
  }

  /** Refreshes a locked table, reading plain tables as of {@code dataCommit}. */
  public static Done run(
      TableWriter writer,
      RefreshDefinition recipe,
      RefreshWatermark progress,
      long dataCommit,
      StatementContext statement) {
    RefreshReads window = new RefreshReads(progress, dataCommit, statement);
    StatementContext context = statement.refreshing(writer.table(), window);
    TableState before = writer.state();
    Step step =
        recipe instanceof RefreshDefinition.Select select
            ? new SelectRefresh(writer, select, progress, window, context).run()
            : custom((RefreshDefinition.Custom) recipe, progress, window, context);
    if (recipe.mode() != RefreshMode.FULL && window.replaced().isPresent()) {
      track(window.sources(), statement);
    }
    Delta delta = writer.state().differenceFrom(before);
    Effect effect =
        new Effect(
            step.action(),
            step.reason(),
            delta.added().rows().size(),
            delta.removed().rows().size(),
            context.rowsRead(),
            window.written().stream().map(table -> new Input(table.name(), table.kind())).toList());
    return new Done(effect, window.end(recipe, context.now()));
  }

  /** Switches change tracking on for the tables among some sources. */
  public static void track(Collection<SchemaObject<?>> sources, StatementContext context) {
    for (SchemaObject<?> source : sources) {
      if (source.definition() instanceof TableDefinition table && !table.isTracked()) {
        context.editor().track(source);
      }
    }
  }

  /** The statement is planned even when it need not run, so that a broken one always fails. */
  private static Step custom(
      RefreshDefinition.Custom recipe,
      RefreshWatermark progress,
      RefreshReads window,
      StatementContext context) {
    Statement statement = recipe.body().statement();
    context.describe(statement);
    if (!(statement instanceof Apply)) {
      RecipeRules.checkStatement(recipe.body())
          .forEach(name -> checkUnaltered(context.names().relation(name), progress));
    }
    boolean settled =
        progress.isInitialized()
            && recipe.text().equals(progress.recipe().text())
            && window.replaced().isEmpty()
            && !window.hasWrites();
    if (settled) {
      return Step.of(RefreshAction.NO_DATA);
    }
    context.execute(statement);
    return Step.of(RefreshAction.CUSTOM_INCREMENTAL);
  }

  /** As in Snowflake, MERGE and INSERT stop at any change in the columns that CHANGES gives. */
  private static void checkUnaltered(SchemaObject<?> subject, RefreshWatermark progress) {
    if (progress
        .source(subject.id())
        .filter(s -> s.isTable() && !s.hasShapeOf(subject))
        .isPresent()) {
      throw INVALID_DEFINITION.error(
          "The columns of %s were altered, so REFRESH USING must be compiled again. Run CREATE OR"
              + " ALTER DYNAMIC TABLE, which keeps the rows.",
          subject);
    }
  }
}
