package dev.varve.sql.internal.dynamic.refresh;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.store.Edit;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.optimizer.RefreshTraits;
import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.statement.ColumnDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes a table equal to its query, and writes only the difference. If the query's changes follow
 * from those of its tables, the cost is that of the changed keys. Otherwise the query runs in full.
 */
final class SelectRefresh {
  private final TableWriter writer;
  private final RefreshDefinition.Select recipe;
  private final RefreshDefinition.Select previous;
  private final RefreshWatermark progress;
  private final RefreshReads window;
  private final StatementContext context;
  private final Plan plan;

  SelectRefresh(
      TableWriter writer,
      RefreshDefinition.Select recipe,
      RefreshWatermark progress,
      RefreshReads window,
      StatementContext context) {
    this.writer = writer;
    this.recipe = recipe;
    this.previous = (RefreshDefinition.Select) progress.recipe();
    this.progress = progress;
    this.window = window;
    this.context = context;
    this.plan = context.plan(recipe.query().node());
  }

  Refresh.Step run() {
    boolean reshaped = followColumns() || progress.stage() == RefreshWatermark.Stage.OUTDATED;
    String reason = progress.isInitialized() ? reasonToRebuild(reshaped) : null;
    if (reason != null) {
      RowBatch stored = active(writer.read().scan());
      Column handles = stored.column(stored.width() - 1);
      RowBatch rows = result();
      writer.edit(new Edit(handles, Column.nulls(0), RowBatch.empty(rows.width()), rows));
      return new Refresh.Step(RefreshAction.REINITIALIZE, reason);
    }
    boolean followsRows =
        progress.isInitialized()
            && plan.volatility() == Volatility.IMMUTABLE
            && Objects.equals(recipe.frozenText(), previous.frozenText())
            && !window.hasAlteredColumns();
    if (followsRows && !window.hasWrites()) {
      return Refresh.Step.of(RefreshAction.NO_DATA);
    }
    boolean full = recipe.mode() == RefreshMode.FULL;
    Optional<Edit> traced =
        followsRows && !full && recipe.frozen() == null ? trace() : Optional.empty();
    writer.edit(traced.orElseGet(this::recompute));
    return Refresh.Step.of(full ? RefreshAction.FULL : RefreshAction.INCREMENTAL);
  }

  private boolean followColumns() {
    List<ColumnDefinition> declared = recipe.declared();
    if (!declared.isEmpty() && declared.size() != plan.fields().size()) {
      throw INVALID_DEFINITION.error(
          "The table declares %d columns, but its query now gives %d.",
          declared.size(), plan.fields().size());
    }
    TableDefinition table = writer.definition();
    List<TableColumn> wanted = new ArrayList<>();
    for (int index = 0; index < plan.fields().size(); index++) {
      TableColumn given = TableColumn.of(plan.fields().get(index), index);
      TableColumn column =
          declared.isEmpty()
              ? table.findColumn(given.name()).orElse(given)
              : table.columns().get(index);
      boolean typed = !declared.isEmpty() && declared.get(index).type() != null;
      wanted.add(typed ? column : column.withType(given.type()));
    }
    return Reshape.to(wanted, recipe, writer, context);
  }

  private @Nullable String reasonToRebuild(boolean reshaped) {
    if (!recipe.text().equals(previous.text())) {
      return "The query was changed.";
    } else if (recipe.frozen() == null && previous.frozen() != null) {
      return "The frozen region was removed.";
    }
    return window
        .replaced()
        .map(source -> "The " + source + " was replaced.")
        .orElse(reshaped ? "The query's columns changed." : null);
  }

  private Edit recompute() {
    return Difference.between(active(writer.read().scan()), result(), plan.fields().size(), key());
  }

  private int @Nullable [] key() {
    TableDefinition table = writer.definition();
    return table
        .primaryKey()
        .map(key -> key.fields().stream().mapToInt(table::indexOfField).toArray())
        .or(() -> traits().key().map(Ints::toArray))
        .orElse(null);
  }

  private RefreshTraits traits() {
    return Planner.refreshTraits(recipe.query().node(), context.namespace());
  }

  /**
   * The edit that the changes of the sources call for. It is empty if they cannot tell: the query
   * is of another kind, the log has expired, or an old row is not the one that is stored, as when a
   * tie was broken the other way. The query itself then decides.
   */
  private Optional<Edit> trace() {
    // A view that was replaced since the table was declared may have brought an obstacle.
    if (traits().obstacle().isPresent()) {
      return Optional.empty();
    }
    SchemaObject<TableDefinition> table = writer.table();
    Relation.View query =
        new Relation.View(
            table.name(),
            table.schema().qualified(),
            List.of(),
            List.of(),
            recipe.query().node(),
            false,
            List.of());
    try {
      return Planner.planRefresh(query, context.namespace())
          .flatMap(changes -> apply(changes.run(context.environment())));
    } catch (SqlError cannotTell) {
      return Optional.empty();
    }
  }

  private Optional<Edit> apply(RowBatch records) {
    int width = plan.fields().size();
    RowBatch rows =
        writer.convert(Output.of(plan.fields(), records.project(RowNumbers.range(0, width))));
    RowBatch metadata = records.project(RowNumbers.range(width, records.width()));
    return Difference.traced(writer.read(), rows, metadata, key());
  }

  /**
   * The query's rows. The first refresh of a table that was not backfilled takes frozen ones too.
   */
  private RowBatch result() {
    RowBatch rows = writer.convert(Output.of(plan.fields(), plan.run(context.environment())));
    return progress.stage() == RefreshWatermark.Stage.EMPTY ? rows : active(rows);
  }

  private RowBatch active(RowBatch rows) {
    Fragment frozen = recipe.frozen();
    return frozen == null
        ? rows
        : new FrozenRegion(frozen, writer.definition(), context).outside(rows);
  }
}
