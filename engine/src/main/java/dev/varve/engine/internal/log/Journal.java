package dev.varve.engine.internal.log;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/**
 * An immutable sequence of entries whose keys never fall, each a {@link Patch} or a checkpoint.
 *
 * <p>Patches are packed into pages, where one costs about two bytes more than its numbers.
 * Appending copies only the last page, so journals that share their beginning share its memory.
 *
 * @param <C> a checkpoint
 */
public final class Journal<C> {
  static final int PAGE_BYTES = 384;

  /** One of the patch and the checkpoint is null. */
  public record Entry<C>(long key, @Nullable Patch patch, @Nullable C checkpoint) {}

  /**
   * One checkpoint, or some patches. Each patch is followed by its length and by how far its key is
   * above that of the one before.
   */
  private static final class Page<C> {
    final long lastKey;
    final byte[] bytes;
    final @Nullable C checkpoint;

    Page(long lastKey, byte[] bytes, @Nullable C checkpoint) {
      this.lastKey = lastKey;
      this.bytes = bytes;
      this.checkpoint = checkpoint;
    }

    Page<C> plus(long key, Patch patch) {
      Patch.Builder builder = new Patch.Builder();
      pushTrailer(builder, patch.to - patch.from, key - lastKey);
      Patch trailer = builder.build();
      int end = bytes.length + patch.to - patch.from;
      byte[] longer = Arrays.copyOf(bytes, end + trailer.to);
      System.arraycopy(patch.bytes, patch.from, longer, bytes.length, patch.to - patch.from);
      System.arraycopy(trailer.bytes, 0, longer, end, trailer.to);
      return new Page<>(key, longer, null);
    }

    /** Those with a key above the given one, in order. */
    List<Entry<C>> entriesAfter(long after) {
      if (checkpoint != null) {
        return List.of(new Entry<>(lastKey, null, checkpoint));
      }
      List<Entry<C>> entries = new ArrayList<>();
      Patch.Reader reader = new Patch(bytes, 0, bytes.length).read();
      for (long key = lastKey; key > after && !reader.isEmpty(); ) {
        long step = reader.pop();
        entries.add(new Entry<>(key, reader.popBytes(reader.popInt()), null));
        key -= step;
      }
      return Lists.reverse(entries);
    }
  }

  private final PVector<Page<C>> earlier;

  /** Apart from the others, so that most appends leave the vector alone. */
  private final @Nullable Page<C> last;

  private Journal(PVector<Page<C>> earlier, @Nullable Page<C> last) {
    this.earlier = earlier;
    this.last = last;
  }

  public static <C> Journal<C> empty() {
    return new Journal<>(TreePVector.empty(), null);
  }

  /** The key of the last entry, or {@link Long#MIN_VALUE} if there is none. */
  public long lastKey() {
    return last == null ? Long.MIN_VALUE : last.lastKey;
  }

  /** The checkpoint that is the last entry, if that is one. */
  public @Nullable C lastCheckpoint() {
    return last == null ? null : last.checkpoint;
  }

  public Journal<C> plus(long key, Patch patch) {
    return last != null && last.checkpoint == null && last.bytes.length < PAGE_BYTES
        ? new Journal<>(earlier, last.plus(key, patch))
        : plus(new Page<C>(key, new byte[0], null).plus(key, patch));
  }

  public Journal<C> plusCheckpoint(long key, C checkpoint) {
    return plus(new Page<>(key, new byte[0], checkpoint));
  }

  /** With a whole page of patches, each of which is followed by its trailer. */
  Journal<C> plusPage(long lastKey, byte[] bytes) {
    return plus(new Page<>(lastKey, bytes, null));
  }

  /** Pushes what follows a patch in a page. */
  static void pushTrailer(Patch.Builder page, int length, long keyStep) {
    page.push(length);
    page.push(keyStep);
  }

  private Journal<C> plus(Page<C> page) {
    return new Journal<>(last == null ? earlier : earlier.plus(last), page);
  }

  /** The entries with a greater key, in order. They are unpacked as they are read. */
  public Iterable<Entry<C>> after(long key) {
    return () ->
        new AbstractIterator<>() {
          private int next = firstPageAfter(key);
          private Iterator<Entry<C>> entries = Collections.emptyIterator();

          @Override
          protected @Nullable Entry<C> computeNext() {
            if (!entries.hasNext() && next < pageCount()) {
              entries = page(next++).entriesAfter(key).iterator();
            }
            return entries.hasNext() ? entries.next() : endOfData();
          }
        };
  }

  /** The greatest key up to the given one, or {@link Long#MIN_VALUE} if there is none. */
  public long floorKey(long key) {
    int index = firstPageAfter(key);
    long floor = index == 0 ? Long.MIN_VALUE : page(index - 1).lastKey;
    if (index < pageCount()) {
      for (Entry<C> entry : page(index).entriesAfter(floor)) {
        floor = entry.key() <= key ? entry.key() : floor;
      }
    }
    return floor;
  }

  /** Without the pages that hold no entry {@link #after} the key. */
  public Journal<C> since(long key) {
    if (last == null || page(0).lastKey > key) {
      return this;
    }
    PVector<Page<C>> kept = earlier;
    while (!kept.isEmpty() && kept.get(0).lastKey <= key) {
      kept = kept.minus(0);
    }
    return last.lastKey <= key ? empty() : new Journal<>(kept, last);
  }

  private int firstPageAfter(long key) {
    int low = 0;
    for (int high = pageCount(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (page(middle).lastKey <= key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private int pageCount() {
    return last == null ? 0 : earlier.size() + 1;
  }

  private Page<C> page(int index) {
    return index < earlier.size() ? earlier.get(index) : requireNonNull(last);
  }
}
