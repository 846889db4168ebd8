package dev.varve.engine.internal.column;

import static dev.varve.engine.internal.column.Column.NO_ROW;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Batches, one below the other. Reading some rows works out only those rows of each part. */
final class Concatenation extends RowBatch {
  /** The rows that a reader asked of one part, and their places among all that it asked for. */
  private record Share(RowBatch part, RowNumbers rows, RowNumbers places) {
    /** Takes the rows from a place on for as long as they lie in the part, and gives the next. */
    int takeRun(int[] asked, int from, int firstRow) {
      int end = firstRow + part.size();
      int place = from;
      for (; place < asked.length && asked[place] >= firstRow && asked[place] < end; place++) {
        rows.add(asked[place] - firstRow);
        places.add(place);
      }
      return place;
    }
  }

  private final List<RowBatch> parts;
  private final int[] starts;

  // Columns are asked for one by one with the same rows, so the last division is kept.
  private int[] asked = {};
  private Collection<Share> shares = List.of();

  /** No part is empty. */
  Concatenation(int width, List<RowBatch> parts) {
    super(sizeOf(parts), width);
    this.parts = parts;
    starts = new int[parts.size()];
    for (int part = 1; part < starts.length; part++) {
      starts[part] = starts[part - 1] + parts.get(part - 1).size();
    }
  }

  private static int sizeOf(List<RowBatch> parts) {
    int size = 0;
    for (RowBatch part : parts) {
      size = Math.addExact(size, part.size());
    }
    return size;
  }

  @Override
  protected Column load(int index) {
    ColumnBuilder column = new ColumnBuilder(size());
    for (RowBatch part : parts) {
      column.addAll(part.column(index));
    }
    return column.build();
  }

  @Override
  protected Column load(int index, int[] rows) {
    if (rows != asked) {
      shares = divide(rows);
      asked = rows;
    }
    ColumnBuilder column = ColumnBuilder.ofNulls(rows.length);
    for (Share share : shares) {
      column.setAll(share.places.toArray(), share.part.column(index, share.rows.toArray()));
    }
    return column.build();
  }

  private Collection<Share> divide(int[] rows) {
    Map<Integer, Share> byPart = new LinkedHashMap<>();
    int place = 0;
    while (place < rows.length) {
      if (rows[place] == NO_ROW) {
        place++;
        continue;
      }
      int found = Arrays.binarySearch(starts, rows[place]);
      int part = found >= 0 ? found : -found - 2;
      Share share =
          byPart.computeIfAbsent(
              part, key -> new Share(parts.get(key), new RowNumbers(), new RowNumbers()));
      place = share.takeRun(rows, place, starts[part]);
    }
    return byPart.values();
  }
}
