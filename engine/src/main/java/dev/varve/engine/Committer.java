package dev.varve.engine;

import dev.varve.engine.internal.rules.Conflict;
import dev.varve.engine.internal.rules.DirectWrites;
import dev.varve.engine.internal.rules.LiveSlots;
import dev.varve.engine.internal.rules.ObservationIndex;
import dev.varve.engine.internal.rules.Observations;
import dev.varve.engine.internal.rules.Policy;
import dev.varve.engine.internal.timeline.Mark;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes each write to a {@link History} one atomic commit.
 *
 * <p>A batch goes into a fork of the ledger, which is compared with the original and then takes its
 * place. A single observation or direct write can fail only before it changes anything, so it edits
 * the chunks in place, and the log learns what it did from the {@link Vicinity} of its period.
 */
final class Committer<K, V> {
  final CommitLog<V> log;

  private final HistoryView<K, V> history;
  private final Policy policy;

  /** The rules over the history's present ledger and values. */
  private Observations inPlace;

  Committer(HistoryView<K, V> history, Policy policy, long retainedCommits) {
    this.history = history;
    this.policy = policy;
    this.log = new CommitLog<>(retainedCommits);
    this.inPlace = new Observations(history.ledger, history.values, policy);
  }

  boolean observe(K key, long instant, int mark) {
    KeyNumbers<K> keys = history.keys;
    // Inheriting calls the user's function between edits, and that may throw.
    if (policy.inherits()) {
      return apply(1, rules -> rules.observe(keys.add(key), instant, mark) ? 1 : 0).ignored() == 0;
    }
    Vicinity<K, V> before = log.keepsEdits() ? Vicinity.ofObservation(history, key, instant) : null;
    int knownKeys = keys.size();
    try {
      boolean news = inPlace.observe(keys.add(key), instant, mark);
      commit(before);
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
    ObservationIndex fork = history.ledger.fork();
    try {
      int ignored = inputs - work.applyAsInt(new Observations(fork, history.values, policy));
      Tally tally = new Tally();
      VersionEdit.between(history.ledger, fork, history.values, log.last() + 1, tally);
      log.commit(tally.edits);
      adopt(fork);
      return new Applied(tally.added, tally.changed, tally.removed, ignored);
    } catch (Conflict conflict) {
      throw explain(conflict);
    } finally {
      if (history.ledger != fork) {
        history.keys.truncate(knownKeys);
      }
      compactIfWorthwhile();
    }
  }

  /** Commits direct writes to one key, which all lie in the period. */
  void write(K key, Interval period, Consumer<DirectWrites> work) {
    Vicinity<K, V> before = log.keepsEdits() ? Vicinity.ofWrite(history, key, period) : null;
    work.accept(new DirectWrites(history.ledger, history.values));
    commit(before);
    compactIfWorthwhile();
  }

  /** An editable copy of the ledger, which later commits leave alone. */
  ObservationIndex detach() {
    compactIfWorthwhile();
    ObservationIndex shared = history.ledger;
    adopt(shared.fork());
    return shared.fork();
  }

  private void commit(@Nullable Vicinity<K, V> before) {
    if (before == null) {
      log.commit();
    } else {
      log.commit(before.edits(log.last() + 1));
    }
  }

  private void adopt(ObservationIndex ledger) {
    history.ledger = ledger;
    inPlace = new Observations(ledger, history.values, policy);
  }

  private void compactIfWorthwhile() {
    ValuePool<V> values = history.values;
    if (LiveSlots.areFew(history.ledger, policy, values.size())) {
      LiveSlots live = new LiveSlots(history.ledger, values.size(), values::observed);
      history.values = values.compact(live);
      adopt(live.ledger());
    }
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

  /** Counts a commit's edits, and collects them if the log will keep them. */
  private final class Tally implements Consumer<VersionEdit<V>> {
    final List<VersionEdit<V>> edits = new ArrayList<>();
    int added;
    int changed;
    int removed;

    @Override
    public void accept(VersionEdit<V> edit) {
      if (edit.before() == null) {
        added++;
      } else if (edit.after() == null) {
        removed++;
      } else {
        changed++;
      }
      if (log.keepsEdits()) {
        edits.add(edit);
      }
    }
  }
}
