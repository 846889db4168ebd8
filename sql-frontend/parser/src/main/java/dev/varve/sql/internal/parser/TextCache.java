package dev.varve.sql.internal.parser;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What texts parsed to, shared by the whole JVM and bounded by the texts' total length.
 *
 * <p>Entries go into a young map. When that is full it becomes the old map, and the former old one
 * is dropped; a hit in the old map moves the entry back. So whatever is in use stays, a hit takes
 * no lock, and, unlike a cache library, this adds nothing to start-up.
 */
final class TextCache<V> {
  /** Charged for each entry beside its characters. */
  private static final int OVERHEAD = 64;

  private final int generationSize;
  private volatile Map<String, V> young = new ConcurrentHashMap<>();
  private volatile Map<String, V> old = new ConcurrentHashMap<>();
  private int youngSize;

  /** A cache for about {@code capacity} characters. */
  TextCache(int capacity) {
    generationSize = capacity / 2;
  }

  @Nullable V get(String text) {
    V value = young.get(text);
    if (value != null) {
      return value;
    }
    value = old.get(text);
    return value == null ? null : put(text, value);
  }

  /** Keeps the value unless its text is huge, and returns the one that callers should share. */
  synchronized V put(String text, V value) {
    int size = text.length() + OVERHEAD;
    if (size > generationSize / 4) {
      return value;
    }
    if (youngSize + size > generationSize) {
      old = young;
      young = new ConcurrentHashMap<>();
      youngSize = 0;
    }
    V earlier = young.putIfAbsent(text, value);
    youngSize += earlier == null ? size : 0;
    return earlier == null ? value : earlier;
  }
}
