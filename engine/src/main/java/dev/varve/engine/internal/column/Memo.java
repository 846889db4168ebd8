package dev.varve.engine.internal.column;

import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The last value that was worked out from one of a table's states. It gives way when memory is
 * short, and does not keep the state alive.
 */
public final class Memo {
  private record Entry(WeakReference<Object> state, Object recipe, Object value) {}

  private volatile @Nullable SoftReference<Entry> last;

  /** The value for this very state and an equal recipe, which is made unless it is the last. */
  public <T> T get(Object state, Object recipe, Class<T> type, Supplier<T> maker) {
    SoftReference<Entry> kept = last;
    Entry entry = kept == null ? null : kept.get();
    if (entry == null || !entry.state.refersTo(state) || !entry.recipe.equals(recipe)) {
      entry = new Entry(new WeakReference<>(state), recipe, maker.get());
      last = new SoftReference<>(entry);
    }
    return type.cast(entry.value);
  }
}
