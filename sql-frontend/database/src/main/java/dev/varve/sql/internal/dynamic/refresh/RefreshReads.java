package dev.varve.sql.internal.dynamic.refresh;

import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;

import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.RefreshWindow;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What one refresh reads. The tables of a chain all read plain tables as of one commit, whatever
 * other sessions do meanwhile, and each other as just refreshed.
 */
final class RefreshReads implements RefreshWindow {
  private final Map<Long, SchemaObject<?>> sources = new LinkedHashMap<>();
  private final RefreshWatermark progress;
  private final long dataCommit;
  private final StatementContext statement;

  RefreshReads(RefreshWatermark progress, long dataCommit, StatementContext statement) {
    this.progress = progress;
    this.dataCommit = dataCommit;
    this.statement = statement;
  }

  @Override
  public void include(SchemaObject<?> source) {
    sources.put(source.id(), source);
  }

  @Override
  public long until(SchemaObject<TableDefinition> table) {
    if (table.kind() == ObjectKind.DYNAMIC_TABLE) {
      return statement.readCommit();
    }
    long read = progress.source(table.id()).map(RefreshSource::commit).orElse(0L);
    return Math.max(Math.max(dataCommit, read), statement.log(table.definition()).oldestCommit());
  }

  @Override
  public OptionalLong since(SchemaObject<?> subject, SchemaObject<TableDefinition> table) {
    if (progress.stage() == RefreshWatermark.Stage.EMPTY) {
      return OptionalLong.empty();
    }
    if (progress.recipe() instanceof RefreshDefinition.Custom) {
      known(subject);
    }
    return OptionalLong.of(known(table).commit());
  }

  private RefreshSource known(SchemaObject<?> object) {
    return progress
        .source(object.id())
        .orElseThrow(
            () ->
                HISTORY_UNAVAILABLE.error(
                    "The changes since the last refresh are unknown, because %s has replaced the"
                        + " one that was read then. Run CREATE OR REPLACE DYNAMIC TABLE.",
                    object));
  }

  /** What planning has come across so far. */
  Collection<SchemaObject<?>> sources() {
    return sources.values();
  }

  /** A table or view that is not the one that the last refresh read, or a view that was changed. */
  Optional<SchemaObject<?>> replaced() {
    return sources().stream()
        .filter(
            object ->
                progress
                    .source(object.id())
                    .filter(source -> source.isTable() || source.hasShapeOf(object))
                    .isEmpty())
        .findFirst();
  }

  /** Whether the columns of a table have changed since the last refresh. */
  boolean hasAlteredColumns() {
    return sources().stream()
        .anyMatch(one -> progress.source(one.id()).filter(s -> !s.hasShapeOf(one)).isPresent());
  }

  /** Whether a table may have been written since the last refresh. */
  boolean hasWrites() {
    return written().stream().anyMatch(table -> progress.source(table.id()).isPresent());
  }

  /** The tables that may have been written since the last refresh, or that it did not read. */
  List<SchemaObject<TableDefinition>> written() {
    return sources().stream()
        .flatMap(source -> source.as(TableDefinition.class).stream())
        .filter(
            table ->
                progress
                    .source(table.id())
                    .filter(
                        source ->
                            source.isUnwritten(statement.log(table.definition()), until(table)))
                    .isEmpty())
        .toList();
  }

  /** The progress of a table that has taken all this in. */
  RefreshWatermark end(RefreshDefinition recipe, Instant time) {
    List<RefreshSource> read =
        sources().stream()
            .map(
                one ->
                    RefreshSource.of(
                        one,
                        one.as(TableDefinition.class)
                            .map(this::until)
                            .orElse(statement.readCommit())))
            .toList();
    return new RefreshWatermark(RefreshWatermark.Stage.INITIALIZED, time, read, recipe);
  }
}
