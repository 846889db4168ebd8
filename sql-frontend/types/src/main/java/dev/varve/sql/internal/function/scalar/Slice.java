package dev.varve.sql.internal.function.scalar;

import dev.varve.sql.internal.type.text.Binary;
import dev.varve.sql.internal.type.text.CodePoints;
import java.util.Arrays;

/**
 * So many characters or bytes from a place, where 0 is the same as 1, and -1 is the last.
 *
 * @param clipsStart whether a place before the first item means the first, rather than nothing
 */
record Slice(long place, long length, boolean clipsStart) {
  Slice(long place, long length) {
    this(place, length, false);
  }

  static Slice last(long length) {
    return new Slice(-Math.max(0, length), length, true);
  }

  String of(String text) {
    int size = CodePoints.length(text);
    return CodePoints.slice(text, start(size), end(size));
  }

  byte[] of(Binary binary) {
    return Arrays.copyOfRange(binary.toByteArray(), start(binary.length()), end(binary.length()));
  }

  private int start(int size) {
    long start = place < 0 ? size + place : Math.max(place, 1) - 1;
    return (int) (start >= 0 ? Math.min(start, size) : clipsStart ? 0 : size);
  }

  private int end(int size) {
    return start(size) + (int) Math.max(0, Math.min(length, size - start(size)));
  }
}
