package dev.varve.engine.internal.log;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Rebuilds past states from a {@link Journal} whose keys are commits. It starts from the next
 * checkpoint or the latest state, and undoes the patches in between.
 *
 * <p>It remembers, until the garbage collector runs, the result and the states 1, 2, 4, 8 and so on
 * entries later. Asking again is then free, and asking for n commits in turn costs n log n.
 *
 * <p>Any thread may use it, with one journal or with others that only extend or trim that one.
 *
 * @param <S> a state
 */
public final class Rewinder<S> {
  private static final int MAX_REMEMBERED = 64;

  private final BiFunction<S, List<Patch>, S> undo;
  private final NavigableMap<Long, WeakReference<S>> rebuilt = new TreeMap<>();

  /** The function gives a state as it was before some patches, which come newest first. */
  public Rewinder(BiFunction<S, List<Patch>, S> undo) {
    this.undo = undo;
  }

  /**
   * The state just after a commit.
   *
   * @param stateBefore gives the state that a checkpoint has kept
   */
  public <C> S asOf(long commit, Journal<C> journal, S latest, Function<C, S> stateBefore) {
    if (commit >= journal.lastKey()) {
      return latest;
    }
    Map.Entry<Long, S> known = nearest(commit, journal.lastKey(), latest);
    S state = known.getValue();
    List<Journal.Entry<C>> entries = new ArrayList<>();
    for (Journal.Entry<C> entry : journal.after(commit)) {
      if (entry.key() > known.getKey()) {
        break;
      }
      if (entry.checkpoint() != null) {
        state = stateBefore.apply(entry.checkpoint());
        break;
      }
      entries.add(entry);
    }
    for (int end = entries.size(); end > 0; end /= 2) {
      List<Journal.Entry<C>> part = entries.subList(end / 2, end);
      state =
          undo.apply(
              state, Lists.transform(Lists.reverse(part), one -> requireNonNull(one.patch())));
      long before = part.get(0).key() - 1;
      if (end == 1 || entries.get(end / 2 - 1).key() <= before) {
        remember(before, state);
      }
    }
    return state;
  }

  /** The earliest state at hand from a commit on, with a commit as of which it holds. */
  private synchronized Map.Entry<Long, S> nearest(long commit, long lastKey, S latest) {
    for (Map.Entry<Long, WeakReference<S>> one : rebuilt.subMap(commit, lastKey).entrySet()) {
      S state = one.getValue().get();
      if (state != null) {
        return Map.entry(one.getKey(), state);
      }
    }
    return Map.entry(lastKey, latest);
  }

  private synchronized void remember(long commit, S state) {
    if (rebuilt.size() == MAX_REMEMBERED) {
      rebuilt.values().removeIf(reference -> reference.refersTo(null));
    }
    if (rebuilt.size() == MAX_REMEMBERED) {
      rebuilt.remove(commit > rebuilt.firstKey() ? rebuilt.firstKey() : rebuilt.lastKey());
    }
    rebuilt.put(commit, new WeakReference<>(state));
  }
}
