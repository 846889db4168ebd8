package dev.varve.engine.internal.timeline;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A timeline for each key number, empty at first.
 *
 * <p>It is a trie of pages that are copied on write, as the nodes of a timeline are, so a fork
 * costs nothing and an edit after it copies one path. A page is a bare array whose last element is
 * its owner: that spares a lookup one pointer on each level.
 */
public final class Timelines {
  /** Receives the two timelines of a key. */
  public interface Pairs {
    void accept(int key, Timeline before, Timeline after);
  }

  private static final int BITS = 6;
  private static final int WIDTH = 1 << BITS;
  private static final int MASK = WIDTH - 1;
  private static final int OWNER = WIDTH;
  private static final @Nullable Object[] EMPTY_PAGE = new Object[WIDTH + 1];

  private final Object owner = new Object();
  private @Nullable Object[] root = EMPTY_PAGE;
  private int shift;
  private long entryCount;
  private int keyLimit;
  private TimelineEdit.@Nullable Recorder recorder;

  /**
   * The page that was written last. A batch comes in order of key, so it is mostly the next too.
   */
  private @Nullable Object[] writtenPage = EMPTY_PAGE;

  private int writtenPageNumber = -1;

  /** An editable copy. This one must not be edited for as long as the copy is in use. */
  public Timelines fork() {
    Timelines fork = new Timelines();
    fork.root = root;
    fork.shift = shift;
    fork.entryCount = entryCount;
    fork.keyLimit = keyLimit;
    return fork;
  }

  /** Whether anything has been written since this was made or forked. */
  public boolean isEdited() {
    return root[OWNER] == owner;
  }

  public Timeline get(int key) {
    return timelineIn(pageOf(key), key & MASK);
  }

  /** The timelines of some keys. It is quicker than asking for each, as cache misses overlap. */
  public Timeline[] getAll(int[] keys, int from, int count) {
    @Nullable Object[] found = new Object[count];
    @Nullable Object[] page = EMPTY_PAGE;
    for (int i = 0; i < count; i++) {
      int key = keys[from + i];
      if (i == 0 || key >>> BITS != keys[from + i - 1] >>> BITS) {
        page = pageOf(key);
      }
      // An assignment would read the timeline to check its type, and wait for it.
      System.arraycopy(page, key & MASK, found, i, 1);
    }
    Timeline[] lines = Arrays.copyOf(found, count, Timeline[].class);
    for (int i = 0; i < count; i++) {
      if (found[i] == null) {
        lines[i] = Timeline.empty();
      }
    }
    return lines;
  }

  private @Nullable Object[] pageOf(int key) {
    if (key >>> shift >= WIDTH) {
      return EMPTY_PAGE;
    }
    @Nullable Object[] page = root;
    for (int level = shift; level > 0; level -= BITS) {
      page = pageIn(page, key >>> level & MASK);
    }
    return page;
  }

  /** Inserts into {@code line}, the key's current timeline, and returns the new one. */
  public Timeline insert(int key, Timeline line, int index, long instant, int mark) {
    entryCount++;
    if (recorder != null) {
      recorder.inserted(key, index);
    }
    return store(key, line, line.insert(index, instant, mark, owner));
  }

  /** Replaces a mark in {@code line}, the key's current timeline, and returns the new one. */
  public Timeline replace(int key, Timeline line, int index, int mark) {
    if (recorder != null) {
      recorder.replaced(key, index, line.mark(index));
    }
    return store(key, line, line.replace(index, mark, owner));
  }

  /** Removes a range from {@code line}, the key's current timeline, and returns the new one. */
  public Timeline remove(int key, Timeline line, int from, int to) {
    entryCount -= to - from;
    for (int index = from; recorder != null && index < to; index++) {
      recorder.removed(key, from, line.instant(index), line.mark(index));
    }
    return store(key, line, line.remove(from, to, owner));
  }

  /** Makes room for so many more entries in a timeline that has just been edited. */
  public void reserve(Timeline line, int count) {
    if (line.owner == owner && line instanceof Chunk chunk) {
      chunk.reserve(count);
    }
  }

  /** Adds an entry after any others at its instant. */
  public void add(int key, long instant, int mark) {
    Timeline line = get(key);
    insert(key, line, line.floor(instant) + 1, instant, mark);
  }

  /** Has every later edit of this, but not of its forks, recorded as it is made. */
  public void recordTo(TimelineEdit.Recorder value) {
    recorder = value;
  }

  /** Takes back the latest edit. */
  public void undo(TimelineEdit edit) {
    int key = edit.key();
    switch (edit.kind()) {
      case INSERTED -> remove(key, get(key), edit.index(), edit.index() + 1);
      case REPLACED -> replace(key, get(key), edit.index(), edit.mark());
      case REMOVED -> insert(key, get(key), edit.index(), edit.instant(), edit.mark());
    }
  }

  /** The number of entries of all keys. */
  public long entryCount() {
    return entryCount;
  }

  /** Above every key that has had an entry. */
  public int keyLimit() {
    return keyLimit;
  }

  /** Says that the keys from this one on have no entries, now that edits have been undone. */
  public void lowerKeyLimit(int limit) {
    keyLimit = Math.min(keyLimit, limit);
  }

  /** A copy with every slot replaced, in order of key and time. */
  public Timelines mapSlots(IntUnaryOperator newSlot) {
    Timelines mapped = new Timelines();
    mapped.entryCount = entryCount;
    compare(
        new Timelines(),
        (key, none, line) -> mapped.store(key, none, line.mapSlots(newSlot, mapped.owner)));
    // Set last: an undo leaves emptied timelines above the limit, and storing those raises it.
    mapped.keyLimit = keyLimit;
    return mapped;
  }

  /** Reports, in order, the keys whose timeline is not the very one that {@code earlier} has. */
  public void compare(Timelines earlier, Pairs changed) {

    int level = Math.max(shift, earlier.shift);
    BufferedPairs buffer = new BufferedPairs(changed);
    compare(earlier.rootAt(level), rootAt(level), level, 0, buffer);
    buffer.flush();
  }

  private static void compare(
      @Nullable Object[] before,
      @Nullable Object[] after,
      int level,
      int base,
      BufferedPairs changed) {
    for (int i = 0; i < WIDTH; i++) {
      if (before[i] == after[i]) {
        continue;
      }
      if (level == 0) {
        changed.add(base + i, timelineIn(before, i), timelineIn(after, i));
      } else {
        compare(pageIn(before, i), pageIn(after, i), level - BITS, base + (i << level), changed);
      }
    }
  }

  private Timeline store(int key, Timeline old, Timeline line) {
    if (line != old) {
      keyLimit = Math.max(keyLimit, key + 1);
      if (key >>> BITS != writtenPageNumber) {
        writtenPage = editablePage(key);
        writtenPageNumber = key >>> BITS;
      }
      writtenPage[key & MASK] = line;
    }
    return line;
  }

  private @Nullable Object[] editablePage(int key) {
    while (key >>> shift >= WIDTH) {
      root = rootAt(shift + BITS);
      shift += BITS;
    }
    if (root[OWNER] != owner) {
      root = copy(root);
    }
    @Nullable Object[] page = root;
    for (int level = shift; level > 0; level -= BITS) {
      int at = key >>> level & MASK;
      @Nullable Object[] child = pageIn(page, at);
      if (child[OWNER] != owner) {
        child = copy(child);
        page[at] = child;
      }
      page = child;
    }
    return page;
  }

  /** The root, beneath as many new pages as it takes to reach the given level. */
  private @Nullable Object[] rootAt(int level) {
    @Nullable Object[] top = root;
    for (int reached = shift; reached < level; reached += BITS) {
      @Nullable Object[] above = copy(EMPTY_PAGE);
      above[0] = top;
      top = above;
    }
    return top;
  }

  private @Nullable Object[] copy(@Nullable Object[] page) {
    @Nullable Object[] copy = page.clone();
    copy[OWNER] = owner;
    return copy;
  }

  private static @Nullable Object[] pageIn(@Nullable Object[] page, int at) {
    Object child = page[at];
    return child == null ? EMPTY_PAGE : (Object[]) child;
  }

  private static Timeline timelineIn(@Nullable Object[] page, int at) {
    Object line = page[at];
    return line == null ? Timeline.empty() : (Timeline) line;
  }
}
