package dev.varve.spark;

import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VariantType;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Some {@linkplain Carrier packed} cells of a row, as a key or a value for the engine. They are
 * equal by content at any depth: NULL equals NULL, NaN equals NaN, and 0.0 equals -0.0.
 */
final class Cells {
  private final List<StructField> fields;
  private final @Nullable Object[] cells;

  private Cells(List<StructField> fields, @Nullable Object[] cells) {
    this.fields = fields;
    this.cells = cells;
  }

  /** The cells of these fields, which lie side by side from {@code first} on. */
  static Cells of(List<StructField> fields, Row row, int first) {
    @Nullable Object[] cells = new Object[fields.size()];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = row.get(first + i);
    }
    return new Cells(fields, cells);
  }

  static boolean isNested(DataType type) {
    return type instanceof StructType
        || type instanceof ArrayType
        || type instanceof MapType
        || type instanceof VariantType;
  }

  void copyTo(@Nullable Object[] row, int first) {
    System.arraycopy(cells, 0, row, first, cells.length);
  }

  int countNulls() {
    int nulls = 0;
    for (Object cell : cells) {
      nulls += cell == null ? 1 : 0;
    }
    return nulls;
  }

  /** These cells, with NULL in all other places. */
  Cells only(int[] places) {
    @Nullable Object[] kept = new Object[cells.length];
    for (int place : places) {
      kept[place] = cells[place];
    }
    return new Cells(fields, kept);
  }

  /** These cells, with each NULL in the given places taken from {@code previous}. */
  Cells filledFrom(Cells previous, int[] places) {
    @Nullable Object[] filled = cells.clone();
    for (int place : places) {
      if (filled[place] == null) {
        filled[place] = previous.cells[place];
      }
    }
    return new Cells(fields, filled);
  }

  /** Whether the row holds equal cells from {@code first} on. */
  boolean areIn(Row row, int first) {
    for (int i = 0; i < cells.length; i++) {
      if (!same(cells[i], row.get(first + i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Cells that)) {
      return false;
    }
    for (int i = 0; i < cells.length; i++) {
      if (!same(cells[i], that.cells[i])) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (Object cell : cells) {
      int own =
          cell instanceof byte[] bytes ? Arrays.hashCode(bytes) : Objects.hashCode(content(cell));
      hash = 31 * hash + own;
    }
    return hash;
  }

  @Override
  public String toString() {
    return IntStream.range(0, cells.length)
        .mapToObj(
            i -> fields.get(i).name() + " = " + Carrier.print(cells[i], fields.get(i).dataType()))
        .collect(joining(", ", "(", ")"));
  }

  private static boolean same(@Nullable Object cell, @Nullable Object other) {
    if (cell instanceof byte[] bytes && other instanceof byte[] otherBytes) {
      return Arrays.equals(bytes, otherBytes);
    }
    return Objects.equals(content(cell), content(other));
  }

  /** An object whose {@code equals} and {@code hashCode} go by the cell's content. */
  private static @Nullable Object content(@Nullable Object cell) {
    if (cell == null || cell instanceof Long || cell instanceof Integer) {
      return cell;
    }
    if (cell instanceof Double || cell instanceof Float) {
      return ((Number) cell).doubleValue() + 0.0;
    }
    if (cell instanceof byte[] bytes) {
      return ByteBuffer.wrap(bytes);
    }
    if (cell instanceof Row struct) {
      return content(struct.toSeq());
    }
    if (cell instanceof scala.collection.Seq<?> array) {
      List<@Nullable Object> elements = new ArrayList<>();
      CollectionConverters.asJava(array).forEach(element -> elements.add(content(element)));
      return elements;
    }
    if (cell instanceof scala.collection.Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> entries = new HashMap<>();
      CollectionConverters.asJava(map).forEach((k, v) -> entries.put(content(k), content(v)));
      return entries;
    }
    // One value has many encodings, but one JSON text.
    return cell instanceof VariantVal ? cell.toString() : cell;
  }
}
