package dev.varve.engine.internal.column;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects the cells of one {@link Column}, in order or in any order. Unset cells are null. */
public final class ColumnBuilder {
  private int size;
  private int capacity;
  private long @Nullable [] narrow;
  private @Nullable Object @Nullable [] wide;

  /** An empty builder with room for {@code capacity} cells; it grows beyond that as needed. */
  public ColumnBuilder(int capacity) {
    this.capacity = capacity;
  }

  /** A builder of {@code size} nulls, each to be {@linkplain #set set} at most once. */
  public static ColumnBuilder ofNulls(int size) {
    ColumnBuilder builder = new ColumnBuilder(size);
    builder.size = size;
    return builder;
  }

  public int size() {
    return size;
  }

  public void add(@Nullable Object cell) {
    set(extend(), cell);
  }

  /** Adds a narrow cell, or null for {@link Column#NOT_NARROW}. */
  public void addNarrow(long cell) {
    setNarrow(extend(), cell);
  }

  public void addFrom(Column source, int sourceRow) {
    setFrom(extend(), source, sourceRow);
  }

  public void addAll(Column source) {
    for (int row = 0; row < source.size(); row++) {
      addFrom(source, row);
    }
  }

  public void set(int row, @Nullable Object cell) {
    if (cell instanceof Long value) {
      setNarrow(row, value);
    } else if (cell != null) {
      if (wide == null) {
        wide = new Object[capacity];
      }
      wide[row] = cell;
    }
  }

  public void setNarrow(int row, long cell) {
    if (narrow == null) {
      narrow = new long[capacity];
      Arrays.fill(narrow, NOT_NARROW);
    }
    narrow[row] = cell;
  }

  public void setFrom(int row, Column source, int sourceRow) {
    long value = source.narrow(sourceRow);
    if (value == NOT_NARROW) {
      set(row, source.wide(sourceRow));
    } else {
      setNarrow(row, value);
    }
  }

  /** Whether a collected cell and a cell of {@code other} are the same value, or both null. */
  public boolean sameCell(int row, Column other, int otherRow) {
    long value = narrow == null ? NOT_NARROW : narrow[row];
    if (value != other.narrow(otherRow)) {
      return false;
    }
    return value != NOT_NARROW
        || Objects.equals(wide == null ? null : wide[row], other.wide(otherRow));
  }

  /** The cells so far, without a copy. More may be added afterwards, but none of these set. */
  public Column build() {
    return Column.wrap(size, narrow, wide);
  }

  private int extend() {
    if (size == capacity) {
      capacity = Math.max(8, capacity * 2);
      if (narrow != null) {
        narrow = Arrays.copyOf(narrow, capacity);
        Arrays.fill(narrow, size, capacity, NOT_NARROW);
      }
      if (wide != null) {
        wide = Arrays.copyOf(wide, capacity);
      }
    }
    return size++;
  }
}
