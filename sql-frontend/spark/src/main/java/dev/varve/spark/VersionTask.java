package dev.varve.spark;

import com.google.common.collect.Iterators;
import dev.varve.engine.History;
import dev.varve.engine.Version;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/** Turns a partition's observations into versions. */
record VersionTask(Shape shape, NavigableSet<Instant> snapshots)
    implements MapPartitionsFunction<Row, Row> {
  @Override
  public Iterator<Row> call(Iterator<Row> rows) {
    Replay replay = new Replay(shape);
    TimeScale scale = shape.scale();
    Iterator<Version<Cells, Cells>> versions =
        Iterators.concat(
            Iterators.transform(
                new Slicer(shape, rows), slice -> versions(slice, replay).iterator()));
    return Iterators.transform(
        versions, version -> RowFactory.create(cellsOf(version, shape, scale, 0)));
  }

  private List<Version<Cells, Cells>> versions(Slice slice, Replay replay) {
    History<Cells, Cells> history = replay.start(slice.key());
    replay.apply(history, slice.fresh(snapshots));
    return replay.settle(history.versions(), slice);
  }

  /** A version as a task writes it, with room for some more cells. */
  static @Nullable Object[] cellsOf(
      Version<Cells, Cells> version, Shape shape, TimeScale scale, int more) {
    int from = shape.timePlace();
    @Nullable Object[] cells = new Object[from + 2 + more];
    version.key().copyTo(cells, 0);
    version.value().copyTo(cells, shape.keys().size());
    cells[from] = scale.packed(version.period().from());
    cells[from + 1] = version.period().to().map(scale::packed).orElse(null);
    return cells;
  }
}
