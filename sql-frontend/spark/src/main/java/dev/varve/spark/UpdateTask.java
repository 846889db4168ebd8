package dev.varve.spark;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterators;
import dev.varve.engine.History;
import dev.varve.engine.HistoryExport;
import dev.varve.engine.Observation;
import dev.varve.engine.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a batch changes in a {@link HistoryTable}. It replays each key without the batch
 * and with it, and writes the difference. After a version's end, its rows have the {@link Kind},
 * whether the row is a deletion, whether it is to be removed, and the tie-breaks.
 */
record UpdateTask(
    Shape shape, NavigableSet<Instant> storedSnapshots, NavigableSet<Instant> freshSnapshots)
    implements MapPartitionsFunction<Row, Row> {
  private static final int FLAGS = 3;

  @Override
  public Iterator<Row> call(Iterator<Row> rows) {
    Replay before = new Replay(shape);
    Replay after = new Replay(shape);
    return Iterators.concat(
        Iterators.transform(
            new Slicer(shape, rows), slice -> changes(slice, before, after).iterator()));
  }

  private List<Row> changes(Slice slice, Replay before, Replay after) {
    List<Observation<Cells, Cells>> stored = slice.stored(storedSnapshots);
    History<Cells, Cells> was = before.start(slice.key());
    before.apply(was, stored);
    History<Cells, Cells> is = after.start(slice.key());
    after.apply(is, stored);
    after.apply(is, slice.fresh(freshSnapshots));

    List<Row> changes = new ArrayList<>();
    // Replays and the losers of ties are not exported, and need not be kept.
    Set<Observation<Cells, Cells>> news =
        is.export().entries().stream()
            .map(HistoryExport.Entry::observation)
            .collect(toCollection(HashSet::new));
    stored.forEach(news::remove);
    for (Slice.Entry entry : slice.entries()) {
      if (news.remove(entry.observation())) {
        changes.add(observationRow(entry));
      }
    }

    List<Version<Cells, Cells>> old = was.versions();
    List<Version<Cells, Cells>> current = is.versions();
    Set<Version<Cells, Cells>> unchanged = new HashSet<>(before.settle(old, slice));
    for (Version<Cells, Cells> version : after.settle(current, slice)) {
      if (!unchanged.contains(version)) {
        changes.add(versionRow(version, /* removed= */ false));
      }
    }
    // Whether a version still starts at an instant is known in the slice that holds the instant.
    Set<Instant> starts = current.stream().map(v -> v.period().from()).collect(toSet());
    for (Version<Cells, Cells> version : old) {
      Instant start = version.period().from();
      if (!start.isBefore(slice.from()) && !starts.contains(start)) {
        changes.add(versionRow(version, /* removed= */ true));
      }
    }
    return changes;
  }

  private Row versionRow(Version<Cells, Cells> version, boolean removed) {
    @Nullable Object[] cells =
        VersionTask.cellsOf(version, shape, shape.scale(), FLAGS + shape.tieBreaks().size());
    return withFlags(cells, shape, Kind.VERSION, null, removed);
  }

  private Row observationRow(Slice.Entry entry) {
    Observation<Cells, Cells> observation = entry.observation();
    int tieBreaks = flagsPlace(shape) + FLAGS;
    @Nullable Object[] cells = new Object[tieBreaks + shape.tieBreaks().size()];
    observation.key().copyTo(cells, 0);
    observation.value().ifPresent(value -> value.copyTo(cells, shape.keys().size()));
    cells[shape.timePlace()] = entry.row().get(shape.timePlace());
    Cells.of(shape.tieBreaks(), entry.row(), shape.tieBreaksPlace()).copyTo(cells, tieBreaks);
    return withFlags(cells, shape, Kind.OBSERVATION, observation.value().isEmpty(), false);
  }

  static Row withFlags(
      @Nullable Object[] cells,
      Shape shape,
      Kind kind,
      @Nullable Boolean deleted,
      boolean removed) {
    int first = flagsPlace(shape);
    cells[first] = kind.label();
    cells[first + 1] = deleted;
    cells[first + 2] = removed;
    return RowFactory.create(cells);
  }

  private static int flagsPlace(Shape shape) {
    return shape.timePlace() + 2;
  }
}
