package dev.varve.sql.internal.type.text;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Remembers what formats or patterns compile to, since one text usually serves every row. It is
 * bounded by forgetting everything when it is full, which keeps a hit to one lock-free look-up.
 */
public final class CompiledTexts<T> {
  private static final int CAPACITY = 512;

  private final Map<String, T> compiled = new ConcurrentHashMap<>();
  private final Function<String, T> compiler;

  public CompiledTexts(Function<String, T> compiler) {
    this.compiler = compiler;
  }

  public T get(String text) {
    T result = compiled.get(text);
    if (result == null) {
      result = compiler.apply(text);
      if (compiled.size() >= CAPACITY) {
        compiled.clear();
      }
      compiled.put(text, result);
    }
    return result;
  }
}
