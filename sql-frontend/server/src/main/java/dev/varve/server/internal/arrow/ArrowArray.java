package dev.varve.server.internal.arrow;

import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import com.google.common.collect.Lists;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A column in Arrow's layout.
 *
 * @param buffers the bitmap of the values that are not null, and then those that the type calls for
 * @param children the fields of a struct
 */
record ArrowArray(
    ArrowType type, int length, int nullCount, List<byte[]> buffers, List<Named> children) {
  /** A column of a schema, or a field of a struct. */
  record Named(String name, Map<String, String> metadata, ArrowArray array) {}

  static ArrowArray booleans(List<@Nullable Boolean> values) {
    return of(ArrowType.BOOLEAN, values, List.of(), bitmap(values, Boolean.TRUE::equals));
  }

  /** Values that each take {@code width} bytes. */
  static <T> ArrowArray fixedWidth(
      ArrowType type, int width, List<@Nullable T> values, BiConsumer<ByteBuffer, T> put) {
    byte[] bytes = allocate((long) width * values.size());
    ByteBuffer data = writerOf(bytes);
    for (int row = 0; row < values.size(); row++) {
      T value = values.get(row);
      if (value != null) {
        put.accept(data.position(row * width), value);
      }
    }
    return of(type, values, List.of(), bytes);
  }

  /** Text or binary values. */
  static <T> ArrowArray variableWidth(
      ArrowType type, List<@Nullable T> values, Function<T, byte[]> bytes) {
    byte[] offsets = allocate(Integer.BYTES * (values.size() + 1L));
    ByteBuffer ends = writerOf(offsets).putInt(0);
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    for (T value : values) {
      if (value != null) {
        data.writeBytes(bytes.apply(value));
      }
      ends.putInt(data.size());
    }
    return of(type, values, List.of(), offsets, data.toByteArray());
  }

  /** A struct that is null wherever its value is. */
  static ArrowArray struct(List<? extends @Nullable Object> values, List<Named> fields) {
    return of(ArrowType.STRUCT, values, fields);
  }

  static byte[] allocate(long bytes) {
    if (bytes >= Integer.MAX_VALUE) {
      throw LIMIT_EXCEEDED.error("The result is larger than 2 GiB. Fetch it in parts.");
    }
    return new byte[(int) bytes];
  }

  /** Writes in Arrow's byte order. */
  static ByteBuffer writerOf(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static ArrowArray of(
      ArrowType type,
      List<? extends @Nullable Object> values,
      List<Named> children,
      byte[]... data) {
    int nulls = (int) values.stream().filter(Objects::isNull).count();
    List<byte[]> buffers = Lists.asList(bitmap(values, Objects::nonNull), data);
    return new ArrowArray(type, values.size(), nulls, buffers, children);
  }

  private static byte[] bitmap(
      List<? extends @Nullable Object> values, Predicate<@Nullable Object> isSet) {
    BitSet bits = new BitSet(values.size());
    for (int row = 0; row < values.size(); row++) {
      bits.set(row, isSet.test(values.get(row)));
    }
    return Arrays.copyOf(bits.toByteArray(), (values.size() + Byte.SIZE - 1) / Byte.SIZE);
  }
}
