package dev.varve.engine;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.varve.engine.internal.log.Journal;
import dev.varve.engine.internal.log.JournalWriter;
import dev.varve.engine.internal.log.Patch;
import dev.varve.engine.internal.log.Rewinder;
import dev.varve.engine.internal.rules.Conflict;
import dev.varve.engine.internal.rules.DirectWrites;
import dev.varve.engine.internal.rules.LiveSlots;
import dev.varve.engine.internal.rules.ObservationIndex;
import dev.varve.engine.internal.rules.Observations;
import dev.varve.engine.internal.rules.Policy;
import dev.varve.engine.internal.timeline.Mark;
import dev.varve.engine.internal.timeline.TimelineEdit;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes each write to a {@link History} one atomic commit, and logs how to undo the latest ones.
 *
 * <p>A batch goes into a fork of the index, which then takes the original's place. A single
 * observation or direct write can fail only before it changes anything, so it edits in place.
 */
final class Committer<K, V> {
  private final HistoryView<K, V> history;
  private final Policy policy;
  private final long retainedCommits;

  /** It stays empty if no commits are retained. */
  private JournalWriter log;

  private long lastCommit;

  /** Its states share nodes with the index, so the next write in place discards it. */
  private volatile @Nullable Rewinder<ObservationIndex> rewinder;

  /** How many values the last compaction kept, for the index and the log together. */
  private int keptValues;

  /** The rules over the history's present index and values. */
  private Observations inPlace;

  Committer(HistoryView<K, V> history, Policy policy, long retainedCommits) {
    this.history = history;
    this.policy = policy;
    this.retainedCommits = retainedCommits;
    this.log = new JournalWriter(retainedCommits);
    this.inPlace = new Observations(recording(history.observations), history.values, policy);
  }

  long lastCommit() {
    return lastCommit;
  }

  boolean observe(K key, long instant, int mark) {
    KeyNumbers<K> keys = history.keys;
    // Inheriting calls the user's function between edits, and that may throw.
    if (policy.inherits()) {
      return apply(1, rules -> rules.observe(keys.add(key), instant, mark) ? 1 : 0).ignored() == 0;
    }

    int knownKeys = keys.size();
    try {
      boolean news = inPlace.observe(keys.add(key), instant, mark);
      commit();
      return news;
    } catch (Conflict conflict) {
      ConflictException explained = explain(conflict);
      keys.truncate(knownKeys);
      throw explained;
    } finally {
      compactIfWorthwhile();
    }
  }

  /** Commits work that tells how many of its inputs were news. */
  Applied apply(int inputs, ToIntFunction<Observations> work) {
    int knownKeys = history.keys.size();
    ObservationIndex fork = recording(history.observations.fork());
    try {
      int ignored = inputs - work.applyAsInt(new Observations(fork, history.values, policy));
      Applied applied = VersionChanges.count(history.observations, fork, history.values, ignored);
      commit();
      adopt(fork);
      return applied;
    } catch (Conflict conflict) {
      throw explain(conflict);
    } finally {
      if (history.observations != fork) {
        history.keys.truncate(knownKeys);
        log.discard();
      }
      compactIfWorthwhile();
    }
  }

  /** Commits direct writes. */
  void write(Consumer<DirectWrites> work) {
    work.accept(new DirectWrites(history.observations, history.values));
    commit();
    compactIfWorthwhile();
  }

  /** The index as of a commit. It is valid until the next write, unless {@link #detach} follows. */
  ObservationIndex asOf(long commit) {
    long oldest = Math.max(0, lastCommit - retainedCommits);
    checkArgument(
        commit >= 0 && commit <= lastCommit,
        "There is no commit %s: the last is %s",
        commit,
        lastCommit);
    checkArgument(
        commit >= oldest,
        "Commit %s is no longer retained: the oldest is %s. Build the history with retainCommits.",
        commit,
        oldest);
    Rewinder<ObservationIndex> current = rewinder;
    if (current == null) {
      current = new Rewinder<>(Committer::undo);
      rewinder = current;
    }
    return current.asOf(commit, log.journal(), history.observations, none -> history.observations);
  }

  /** Moves on to a fork of the index, so that later commits leave the states given so far alone. */
  void detach() {
    adopt(history.observations.fork());
  }

  private static ObservationIndex undo(ObservationIndex index, List<Patch> patches) {
    ObservationIndex past = index.fork();
    patches.forEach(patch -> past.undo(patch.read()));
    return past;
  }

  private void commit() {
    lastCommit++;
    log.finish(lastCommit);
    if (rewinder != null) {
      rewinder = null;
    }
  }

  private ObservationIndex recording(ObservationIndex index) {
    if (retainedCommits > 0) {
      index.recordTo(log.patch());
    }
    return index;
  }

  private void adopt(ObservationIndex index) {
    history.observations = index;
    inPlace = new Observations(recording(index), history.values, policy);
  }

  private void compactIfWorthwhile() {
    ValuePool<V> values = history.values;
    if (values.size() < 2L * keptValues
        || !LiveSlots.areFew(history.observations, policy, values.size())) {
      return;
    }
    LiveSlots live = new LiveSlots(history.observations, values.size(), values::observed);
    JournalWriter moved = new JournalWriter(retainedCommits);
    for (Journal.Entry<Void> entry : log.journal().after(lastCommit - retainedCommits)) {
      TimelineEdit.mapSlots(requireNonNull(entry.patch()), live::newSlot, moved.patch());
      moved.finish(entry.key());
    }
    history.values = values.compact(live);
    keptValues = history.values.size();
    log = moved;
    rewinder = null;
    adopt(live.observations());
  }

  private ConflictException explain(Conflict conflict) {
    K key = history.keys.get(conflict.key());
    Instant instant = Micros.toInstant(conflict.instant());
    String sourceAndRemedy =
        switch (conflict.rival()) {
          case SAME_BATCH, SAME_SNAPSHOT -> "in the same batch. Give them different tie-breaks.";
          case EARLIER_BATCH -> "from earlier. Use tie-breaks, or build with lastTieWins.";
          case DIRECT_WRITE -> "where a direct write starts or ends. Use put to change that.";
        };
    String message =
        "For key %s at %s, %s conflicts with %s %s"
            .formatted(
                key,
                instant,
                describe(conflict.incomingMark()),
                describe(conflict.rivalMark()),
                sourceAndRemedy);
    return new ConflictException(message, key, instant);
  }

  private String describe(int mark) {
    return Mark.is(mark, Mark.DELETION)
        ? "its absence"
        : "the value " + history.values.get(Mark.slot(mark));
  }
}
