package dev.varve.testkit.internal.judge;

import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.description.TargetSpec;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.run.PipelineRun;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.run.StepRun;
import dev.varve.testkit.internal.run.TargetRow;
import dev.varve.testkit.internal.run.TargetTable;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline makes of one state of a key: the current row that it gives when that state is
 * loaded alone into a fresh database. This one rule covers cleansing, JSON and joins.
 */
final class Projection {
  /** A key and values in the target. */
  record Image(List<@Nullable Object> key, List<@Nullable Object> values) {}

  private final Rig rig;
  private final Sources sources;
  private final LocalDateTime time;
  private final boolean isPlainCopy;
  private final boolean valuesDependOnKey;
  private final IgnoredDeletions ignoredDeletions;

  /** By a state, which is the last change from each source, at one fixed time. */
  private final Map<List<Change>, Optional<Image>> alone = new ConcurrentHashMap<>();

  private final Map<Object, Optional<List<@Nullable Object>>> valuesByRows =
      new ConcurrentHashMap<>();
  private final Map<List<Object>, List<@Nullable Object>> keys = new ConcurrentHashMap<>();

  Projection(Rig rig) {
    this.rig = rig;
    this.sources = rig.sources();
    this.time = new FeedGenerator(rig.rules()).plainChange().time();
    this.ignoredDeletions = new IgnoredDeletions(rig);
    this.isPlainCopy = rig.target().isPlainCopy() && !sources.isSeveral();
    this.valuesDependOnKey =
        rig.target().values().stream()
            .anyMatch(shown -> !Collections.disjoint(shown.fields(), sources.key()));
  }

  boolean isPlainCopy() {
    return isPlainCopy;
  }

  /**
   * The image of a state; empty if the key then has no row.
   *
   * @param exactly whether to load this very state. Otherwise the same rows under another key do
   */
  Optional<Image> of(Collection<Change> state, boolean exactly) {
    if (state.stream().allMatch(Change::deletion)) {
      return Optional.empty();
    }
    Change any = state.iterator().next();
    if (isPlainCopy()) {
      return Optional.of(
          new Image(copy(rig.target().key(), any), copy(rig.target().values(), any)));
    }
    List<Change> fixed = atFixedTime(ignoredDeletions.removedFrom(state));
    Optional<List<@Nullable Object>> values = valuesByRows.get(rowsOf(fixed));
    List<@Nullable Object> key =
        rig.target().key().stream().allMatch(TargetTable.Shown::isCopy)
            ? copy(rig.target().key(), any)
            : keys.get(sources.entityOf(any));
    if (!exactly && values != null && key != null) {
      return values.map(found -> new Image(key, found));
    }
    Optional<Image> image = alone.computeIfAbsent(fixed, this::load);
    valuesByRows.putIfAbsent(rowsOf(fixed), image.map(Image::values));
    image.ifPresent(found -> keys.putIfAbsent(sources.entityOf(any), found.key()));
    return image;
  }

  private Object rowsOf(List<Change> state) {
    return valuesDependOnKey
        ? state
        : state.stream()
            .map(one -> List.of(sources.tableOf(one).name(), one.values(), one.deletion()))
            .toList();
  }

  private List<@Nullable Object> copy(List<TargetTable.Shown> columns, Change change) {
    List<@Nullable Object> cells = new ArrayList<>(columns.size());
    for (TargetTable.Shown shown : columns) {
      SourceField field = shown.fields().get(0);
      int place = sources.key().indexOf(field);
      cells.add(
          place >= 0
              ? change.key().get(place)
              : change.values().get(sources.first().attributes().indexOf(field)));
    }
    return cells;
  }

  /** The pipeline has no say in the columns that must equal a field. */
  private List<@Nullable Object> withCopies(List<@Nullable Object> values, List<Change> state) {
    List<@Nullable Object> cells = new ArrayList<>(values);
    for (int i = 0; i < cells.size() && !sources.isSeveral(); i++) {
      TargetTable.Shown shown = rig.target().values().get(i);
      if (shown.isCopy()) {
        cells.set(i, copy(List.of(shown), state.get(0)).get(0));
      }
    }
    return cells;
  }

  private List<Change> atFixedTime(Collection<Change> state) {
    return state.stream()
        .map(change -> new Change(change.key(), time, change.values(), change.deletion()))
        .toList();
  }

  private Optional<Image> load(List<Change> state) {
    try (PipelineRun run = new PipelineRun(rig)) {
      if (!run.deliver(state) || run.step(new StepRun()).isPresent()) {
        return Optional.empty();
      }
      TargetSpec.Validity validity = rig.target().validity();
      return rig.target().unretired(run.targetRows()).stream()
          .filter(row -> !row.tombstone() && !rig.rules().reservedKeys().contains(row.key()))
          .filter(row -> validity == null || Objects.equals(row.to(), validity.openEnd()))
          .max(TargetRow.ORDER)
          .map(row -> new Image(row.key(), withCopies(row.values(), state)));
    } catch (SQLException e) {
      return Optional.empty(); // A view fails on this state, as the trial will find.
    }
  }
}
