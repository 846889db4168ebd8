package dev.varve.sql.internal.dynamic.refresh;

import dev.varve.sql.internal.catalog.Cloning;
import dev.varve.sql.internal.catalog.Pin;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.TimeTravel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * How far a dynamic table has followed its sources. It is committed together with the rows.
 *
 * @param time the time of the sources' data that the rows reflect
 * @param recipe the one that made the rows, which CREATE OR ALTER may since have changed
 */
public record RefreshWatermark(
    Stage stage, Instant time, List<RefreshSource> sources, RefreshDefinition recipe) {
  /** How much has been done. */
  public enum Stage {
    /** Nothing of the sources has been read. */
    EMPTY,
    /** The table has rows from BACKFILL FROM, and waits for its first refresh. */
    SEEDED,
    INITIALIZED,
    /** The table can be read, but its columns were changed and it must be rebuilt. */
    OUTDATED
  }

  /** The start of a table whose sources are to be read from a commit on. */
  public static RefreshWatermark start(
      Stage stage,
      Collection<SchemaObject<?>> sources,
      TimeTravel.Point point,
      RefreshDefinition recipe) {
    List<RefreshSource> all =
        sources.stream().map(one -> RefreshSource.of(one, point.commit())).toList();
    return new RefreshWatermark(stage, point.time(), all, recipe);
  }

  public boolean isInitialized() {
    return stage == Stage.INITIALIZED || stage == Stage.OUTDATED;
  }

  public RefreshWatermark outdated() {
    return isInitialized() ? new RefreshWatermark(Stage.OUTDATED, time, sources, recipe) : this;
  }

  Optional<RefreshSource> source(long id) {
    return sources.stream().filter(source -> source.id() == id).findFirst();
  }

  /**
   * With the sources of a changed recipe. A new one is read from the last refresh on if its changes
   * were tracked by then, and otherwise from now. One that took the name of an earlier source is
   * not new: the earlier one stays, so that the next refresh notices the replacement.
   */
  public RefreshWatermark reading(Collection<SchemaObject<?>> objects, StatementContext context) {
    long now = context.readCommit();
    long last = sources.stream().mapToLong(RefreshSource::commit).min().orElse(now);
    List<RefreshSource> all = new ArrayList<>();
    for (SchemaObject<?> object : objects) {
      boolean reaches =
          object.definition() instanceof TableDefinition table
              && Math.max(table.trackedSince(), context.log(table).oldestCommit()) <= last;
      all.add(
          sources.stream()
              .filter(source -> source.name().equals(object.name()))
              .findFirst()
              .or(() -> source(object.id()))
              .map(
                  source ->
                      recipe instanceof RefreshDefinition.Custom ? source.reshaped(object) : source)
              .orElse(RefreshSource.of(object, reaches ? last : now)));
    }
    return new RefreshWatermark(stage, time, List.copyOf(all), recipe);
  }

  public List<Pin> pins() {
    return sources.stream()
        .filter(source -> source.isTable() && stage != Stage.EMPTY)
        .map(source -> new Pin(source.id(), source.commit(), time))
        .toList();
  }

  public RefreshWatermark cloned(Cloning cloning) {
    return new RefreshWatermark(
        stage, time, sources.stream().map(s -> s.cloned(cloning)).toList(), recipe);
  }
}
