package dev.varve.sql.internal.scheduler.timer;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The recent runs of an instance's jobs of one kind, bounded by age and by number. A stretch of
 * skipped ticks is one entry, which reads as a run for each.
 */
public final class RunLog<R extends RunLog.Run<R>> {
  private static final Duration MAX_AGE = Duration.ofDays(7);
  private static final int MAX_ENTRIES = 50_000;

  private final Deque<Entry<R>> entries = new ArrayDeque<>();

  /** The record of one run. */
  public interface Run<R> {
    Instant time();

    /** The record of a run that would have gone as this one did. */
    R repeatedAt(Instant tick);
  }

  private record Entry<R extends Run<R>>(R run, @Nullable Ticks repeats) {
    Instant end() {
      return repeats == null ? run.time() : repeats.end();
    }

    Stream<R> runs() {
      return repeats == null ? Stream.of(run) : repeats.stream().map(run::repeatedAt);
    }
  }

  /** Takes over the runs of the original of a fork. */
  public void copyFrom(RunLog<R> original) {
    synchronized (original) {
      entries.addAll(original.entries);
    }
  }

  public void add(R run) {
    append(new Entry<>(run, null));
  }

  public void repeat(R run, Ticks ticks) {
    append(new Entry<>(run, ticks));
  }

  private synchronized void append(Entry<R> entry) {
    entries.add(entry);
    Instant oldest = entry.run().time().minus(MAX_AGE);
    while (entries.size() > MAX_ENTRIES || entries.element().end().isBefore(oldest)) {
      entries.remove();
    }
  }

  /**
   * The runs from one time to another, both included, in the order in which they were recorded.
   *
   * @param test is asked once for all the repeats of a run
   */
  public synchronized Stream<R> between(Instant from, Instant to, Instant now, Predicate<R> test) {
    Instant start = Comparators.max(from, now.minus(MAX_AGE));
    return List.copyOf(entries).stream()
        .filter(entry -> !entry.end().isBefore(start) && test.test(entry.run()))
        .flatMap(Entry::runs)
        .filter(run -> !run.time().isBefore(start) && !run.time().isAfter(to));
  }
}
