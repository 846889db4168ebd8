package dev.varve.sql.internal.scheduler.timer;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.session.Instance;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.shared.DatabaseClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs an instance's jobs in the order in which they fall due. It has no thread: a client's
 * statement first runs what is overdue, and a manual clock stops at each tick on its way.
 *
 * <p>Once a job's run has been idle, its ticks are skipped up to the next tick of a job that may
 * change something. A jump of the clock therefore costs what the real work in it costs.
 */
public final class Scheduler {
  /** An idle job still runs this often, which renews its claim on the log that it reads. */
  private static final Duration LONGEST_SKIP = Duration.ofDays(1);

  /** Of jobs that are due together, the first in {@link #slots} goes first. */
  private static final Comparator<Slot> ORDER = Comparator.comparing(slot -> slot.due);

  private static final Duration LOCK_POLL = Duration.ofMillis(10);

  private final Instance instance;
  private final List<Job.Source> sources = new ArrayList<>();
  private final ReentrantLock lock = new ReentrantLock();
  private final Deque<Unfinished> unfinished = new ArrayDeque<>();
  private Map<Long, Slot> slots = Map.of();
  private Catalog slotsFrom = Catalog.EMPTY;
  private Runnable cancellation = () -> {};

  /** No job that is new to the scheduler owes a tick from this time or before. */
  private volatile Instant reached;

  private volatile Outlook outlook = new Outlook(Catalog.EMPTY, Instant.MIN);

  /** While the catalog stays the same, there is nothing to do before a time. */
  private record Outlook(Catalog catalog, Instant quietUntil) {}

  /** A job and its place in time. */
  private static final class Slot {

    Job job;
    Instant due;
    Instant skipLimit = Instant.MIN;
    @Nullable Consumer<Ticks> repeat;

    Slot(Job job, Instant due) {
      this.job = job;

      this.due = due;
    }
  }

  public Scheduler(Instance instance) {
    this.instance = instance;
    this.reached = instance.clock().instant();
  }

  /** Of jobs that are due together, those of a source that was added earlier go first. */
  public void add(Job.Source source) {
    sources.add(source);
  }

  /** Takes over when each job is due from the scheduler of the original of a fork. */
  public void copyFrom(Scheduler original) {
    if (!original.unfinished.isEmpty()) {
      throw INVALID_STATE.error(
          "The database cannot be forked while a task's run is waiting for a lock. End the"
              + " transaction that holds it, and run a statement.");
    }
    reached = original.reached;
    slots = new LinkedHashMap<>();
    original.slots.forEach((id, slot) -> slots.put(id, new Slot(slot.job, slot.due)));
    slots = slotsOf(instance.catalog());
    slotsFrom = instance.catalog();
  }

  /** Runs what has fallen due. If nothing has, it takes no lock. */
  public void catchUp() {
    Instant now = instance.clock().instant();
    Outlook known = outlook;
    if (known.catalog() == instance.catalog() && now.isBefore(known.quietUntil())) {
      reached = now;
    } else if (!lock.isHeldByCurrentThread()) {
      // The statement that happens to come next did not ask for this work, and cannot cancel it.
      exclusively(() -> {}, () -> runUntil(instance.clock().instant()));
    }
  }

  /**
   * Moves a manual clock, and gives its new reading.
   *
   * @param target gives the reading to reach, for the present one
   * @param checkCancelled may throw, which leaves the clock where it got to
   */
  public Instant moveClock(UnaryOperator<Instant> target, Runnable checkCancelled) {
    if (lock.isHeldByCurrentThread()) {
      throw INVALID_STATE.error("A task cannot move the clock.");
    }
    return exclusively(
        checkCancelled,
        () -> {
          DatabaseClock clock = instance.clock();
          Instant end = target.apply(clock.instant());
          clock.checkCanMoveTo(end);
          runUntil(end);
          checkCancelled.run();
          clock.moveTo(end);
          return end;
        });
  }

  /** Runs an action for a client's statement, while no other thread runs a job. */
  public <T> T exclusively(StatementContext client, Supplier<T> action) {
    return exclusively(client.environment()::checkInterrupted, action);
  }

  /** Runs an action while no other thread runs a job. The check may throw to end the wait. */
  public <T> T exclusively(Runnable checkCancelled, Supplier<T> action) {
    while (!Uninterruptibles.tryLockUninterruptibly(lock, LOCK_POLL)) {
      checkCancelled.run();
    }
    Runnable outer = cancellation;
    cancellation = checkCancelled;
    try {
      return action.get();
    } finally {
      cancellation = outer;
      lock.unlock();
    }
  }

  /** Throws once the statement for which jobs now run is cancelled. Call it exclusively. */
  public Runnable cancellation() {
    return cancellation;
  }

  /** Has a run go on before each statement, until it is finished. Call it exclusively. */
  public void resumeLater(Unfinished run) {
    unfinished.add(run);
    outlook = new Outlook(Catalog.EMPTY, Instant.MIN);
  }

  private Instant runUntil(Instant end) {
    resumeUnfinished();
    forgetIdleness();
    Slot next = earliest();
    while (next != null && !next.due.isAfter(end)) {
      cancellation.run();
      if (Thread.currentThread().isInterrupted()) {
        return reached;
      }
      if (!skipIdleTicks(next, end)) {
        run(next);
      }
      next = earliest();
    }
    Instant nextDue = next == null ? Instant.MAX : next.due;
    outlook = new Outlook(slotsFrom, unfinished.isEmpty() ? nextDue : Instant.MIN);
    reached = end;
    return end;
  }

  private void resumeUnfinished() {
    for (int left = unfinished.size(); left > 0; left--) {
      Unfinished run = unfinished.remove();
      if (!run.proceed(instance.clock().instant())) {
        unfinished.add(run);
      }
    }
  }

  private boolean skipIdleTicks(Slot slot, Instant end) {
    if (slot.repeat == null) {
      return false;
    }
    Instant limit = Comparators.min(end, slot.skipLimit);
    for (Slot other : slots.values()) {
      if (other.repeat == null) {
        limit = Comparators.min(limit, other.due);
      }
    }
    Cadence cadence = slot.job.cadence();
    Instant last = cadence.lastUpTo(slot.due, limit);
    if (last.equals(slot.due)) {
      return false;
    }
    slot.repeat.accept(new Ticks(cadence, slot.due, last));
    slot.due = last;
    return true;
  }

  private void run(Slot slot) {
    DatabaseClock clock = instance.clock();
    Instant tick = slot.due;
    if (clock.isManual() && tick.isAfter(clock.instant())) {
      clock.moveTo(tick);
    }
    reached = tick;
    // Even if the thread is interrupted meanwhile, no tick is run twice.
    slot.due = slot.job.cadence().after(tick);
    Instant started = clock.instant();
    Turn turn = slot.job.run(tick);
    // The ticks that pass while a run is going are dropped, so a slow job builds up no backlog.
    Duration took = Duration.between(started, clock.instant());
    slot.due =
        slot.job.cadence().after(tick.plus(Comparators.max(took, turn.pause().minusMillis(1))));
    slot.skipLimit = tick.plus(LONGEST_SKIP);
    slot.repeat = turn.repeat();
    if (turn.repeat() == null) {
      forgetIdleness();
    }
  }

  private void forgetIdleness() {
    for (Slot slot : slots.values()) {
      slot.repeat = null;
    }
  }

  private @Nullable Slot earliest() {
    Catalog catalog = instance.catalog();
    if (!Iterables.all(sources, source -> catalog.isUnchanged(source.kind(), slotsFrom))) {
      slots = slotsOf(catalog);
    }
    slotsFrom = catalog;
    return slots.isEmpty() ? null : Collections.min(slots.values(), ORDER);
  }

  /** A job keeps its place in time for as long as its cadence is the same. */
  private Map<Long, Slot> slotsOf(Catalog catalog) {
    Map<Long, Slot> found = new LinkedHashMap<>();
    for (Job.Source source : sources) {
      source.jobs(catalog).forEach((id, job) -> found.put(id, slotOf(id, job)));
    }
    return found;
  }

  private Slot slotOf(long id, Job job) {
    Slot slot = slots.get(id);
    if (slot == null || !slot.job.cadence().equals(job.cadence())) {

      return new Slot(job, job.cadence().after(reached));
    }
    slot.job = job;
    return slot;
  }
}
