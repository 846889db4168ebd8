package dev.varve.engine.internal.column;

import static dev.varve.engine.internal.column.Column.NO_ROW;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Batches, one below the other. Reading some rows works out only those rows of each part. */
final class Concatenation extends RowBatch {
  /** The rows that a reader asked of one part, and their places among all that it asked for. */
  private record Share(RowNumbers rows, RowNumbers places) {}

  private final List<RowBatch> parts;
  private final int[] starts;

  // Columns are asked for one by one with the same rows, so the last division is kept.
  private int[] asked = {};
  private Map<Integer, Share> shares = Map.of();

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
    parts.forEach(part -> column.addAll(part.column(index)));
    return column.build();
  }

  @Override
  protected Column load(int index, int[] rows) {
    if (rows != asked) {
      shares = divide(rows);
      asked = rows;
    }
    ColumnBuilder column = ColumnBuilder.ofNulls(rows.length);
    shares.forEach(
        (part, share) ->
            column.setAll(
                share.places.toArray(), parts.get(part).column(index, share.rows.toArray())));
    return column.build();
  }

  private Map<Integer, Share> divide(int[] rows) {
    Map<Integer, RowNumbers> placesByPart = new TreeMap<>();
    for (int place = 0; place < rows.length; place++) {
      if (rows[place] != NO_ROW) {
        int found = Arrays.binarySearch(starts, rows[place]);
        int part = found >= 0 ? found : -found - 2;
        placesByPart.computeIfAbsent(part, key -> new RowNumbers()).add(place);
      }
    }
    Map<Integer, Share> divided = new TreeMap<>();
    placesByPart.forEach(
        (part, list) -> {
          int[] places = list.toArray();
          int[] own = new int[places.length];
          Arrays.setAll(own, i -> rows[places[i]] - starts[part]);
          divided.put(part, new Share(RowNumbers.wrap(own), RowNumbers.wrap(places)));
        });
    return divided;
  }
}
