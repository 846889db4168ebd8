package dev.varve.testkit.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.description.TargetSpec;
import dev.varve.testkit.internal.run.ExtraChecks.DataTest;
import dev.varve.testkit.internal.table.Write;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline on a database of its own, with a clock that moves as a warehouse's does: each batch
 * and each statement gets a later reading, and no step straddles midnight.
 */
public final class PipelineRun implements AutoCloseable {
  /**
   * More time than a batch's runs take. Changes that happen as they are loaded are this far apart.
   */
  public static final Duration SLOT = Duration.ofMinutes(10);

  private static final Duration PAUSE = Duration.ofMinutes(1);

  /**
   * One run of the step, and what led up to it.
   *
   * @param changes empty for a rerun and for the run after a crash
   * @param diedAt where the last statement before its death was written; null if it did not die
   */
  public record Round(
      List<Change> changes,
      LocalDateTime start,
      LocalDateTime end,
      List<Write> writes,
      @Nullable String diedAt) {}

  private final Rig rig;
  private final Loader loader;
  private final List<Round> rounds;
  private LocalDateTime clock;
  private LocalDateTime newest;
  private boolean ticks;
  private int commits;
  private StepRun.@Nullable Watcher watcher;

  public PipelineRun(Rig rig) {
    this.rig = rig;
    this.loader = rig.loader();
    this.rounds = new ArrayList<>();
    this.clock = rig.job().start();
    this.newest = clock;
  }

  /** A fork. */
  public PipelineRun(PipelineRun other) {
    this.rig = other.rig;
    this.loader = new Loader(other.loader);
    this.rounds = new ArrayList<>(other.rounds);
    this.clock = other.clock;
    this.newest = other.newest;
    this.commits = other.commits;
    this.watcher = other.watcher;
  }

  public void watch(StepRun.Watcher value) {
    watcher = value;
  }

  /**
   * Moves the clock to the batch's time, and puts the batch in the sources.
   *
   * @return false if a constraint refuses the batch, or the clock has passed the time for it
   */
  public boolean deliver(List<Change> batch) throws SQLException {
    return deliver(batch, Quirk.NONE);
  }

  /** The same, in an unusual way. */
  public boolean deliver(List<Change> batch, Quirk quirk) throws SQLException {
    LocalDateTime last = batch.stream().map(Change::time).reduce(Comparators::max).orElseThrow();
    LocalDateTime first = batch.stream().map(Change::time).reduce(Comparators::min).orElseThrow();
    LocalDateTime start = rig.sources().isClocked() ? last : startAfter(last);
    ticks = rig.job().isOnVarve() && !rig.job().movesClock();
    Duration limit = rig.rules().times().maxLateness();
    if (limit != null && !rig.usesLoadTime() && start.plus(SLOT).isAfter(first.plus(limit))) {
      // A look-back may be exactly as long as a change can be late, so here the clock stands still.
      start = Comparators.max(clock, ceiling(last, ChronoUnit.MILLIS));
      ticks = false;
    }
    if (start.isBefore(clock) || (limit != null && start.isAfter(first.plus(limit)))) {
      return false;
    }
    newest = Comparators.max(newest, last);
    return begin(batch, start, quirk);
  }

  /**
   * Whether another run for the last batch would be fair, which it is not once the batch is too
   * old.
   */
  public boolean hasTimeToSpare() {
    return ticks || rig.rules().times().maxLateness() == null;
  }

  /** Prepares a run with no new change, a minute later. */
  public boolean deliverNothing(Quirk quirk) throws SQLException {
    return begin(List.of(), ceiling(clock.plus(PAUSE), ChronoUnit.SECONDS), quirk);
  }

  /** Prepares a run with no new change, at the start of the next day. */
  public boolean deliverNothingNextDay() throws SQLException {
    return begin(List.of(), clock.toLocalDate().plusDays(1).atStartOfDay(), Quirk.NONE);
  }

  /**
   * Prepares a run a minute later, after the writes of the last delivery have been made again.
   *
   * @return false if a constraint refuses them
   */
  public boolean deliverAgain() throws SQLException {
    List<Write> writes = rounds.get(rounds.size() - 1).writes();
    prepareRetry();
    rounds.set(rounds.size() - 1, new Round(List.of(), clock, clock, writes, null));
    try {
      for (Write write : writes) {
        write.run(loader.sandbox().connection());
      }
      return true;
    } catch (SQLException e) {
      if (StepFailure.isRefusal(e)) {
        return false;
      }
      throw e;
    }
  }

  /** Prepares a run a minute later, on the sources as they are. */
  public void prepareRetry() throws SQLException {
    clock = ceiling(clock.plus(PAUSE), ChronoUnit.SECONDS);
    loader.sandbox().moveClock(clock, rig.job().movesClock());
    rounds.add(new Round(List.of(), clock, clock, List.of(), null));
  }

  /** Runs the step on what was delivered. */
  public Optional<StepFailure> step(StepRun run) {
    Optional<StepFailure> failure = loader.step(run.ticking(ticks).watchedBy(watcher));
    commits = Math.max(commits, run.commits());
    if (rig.job().isOnVarve()) {
      clock = loader.sandbox().now();
    }
    Round round = rounds.remove(rounds.size() - 1);
    String diedAt = run.hasDied() ? run.lastCommitPlace() : null;
    rounds.add(new Round(round.changes(), round.start(), clock, round.writes(), diedAt));
    return failure;
  }

  /** Makes the database take the other choice wherever SQL leaves one open. */
  public void reverseTies(boolean reversed) {
    loader.sandbox().session().database().reverseTies(reversed);
  }

  public List<TargetRow> targetRows() throws SQLException {
    return rig.target().read(loader.sandbox().connection());
  }

  /** The rows that a full refresh would give now. This run is left as it is. */
  public List<TargetRow> refreshedRows() throws SQLException {
    try (ScratchDatabase fork = loader.sandbox().fork()) {
      requireNonNull(rig.checks().reset()).run(fork.connection());
      Optional<StepFailure> failure = new StepRun().run(rig.job(), fork);
      if (failure.isPresent()) {
        throw new SQLException("A full refresh fails: " + failure.get().message());
      }
      return rig.target().read(fork.connection());
    }
  }

  /** The first of some tests that does not hold now. */
  public Optional<DataTest> firstBroken(List<DataTest> tests) throws SQLException {
    return ExtraChecks.firstBroken(tests, loader.sandbox().connection());
  }

  public List<Round> rounds() {
    return Collections.unmodifiableList(rounds);
  }

  /** The most commits that a run of the step has made. */
  public int commits() {
    return commits;
  }

  /** How far the clock has moved since the set-up. */
  public Duration age() {
    return Duration.between(rig.job().start(), clock);
  }

  /** All that later runs can depend on, apart from the time of day. */
  public Object state() throws SQLException {
    return List.of(clock.toLocalDate(), loader.state());
  }

  @Override
  public void close() {
    loader.close();
  }

  private boolean begin(List<Change> batch, LocalDateTime start, Quirk quirk) throws SQLException {
    clock = start;
    Optional<List<Write>> writes = loader.deliver(batch, start, quirk);
    writes.ifPresent(done -> rounds.add(new Round(batch, start, start, done, null)));
    return writes.isPresent();
  }

  /** When a batch of changes with times of their own is loaded. */
  private LocalDateTime startAfter(LocalDateTime last) {
    LocalDateTime start = ceiling(Comparators.max(last, clock.plusSeconds(1)), ChronoUnit.SECONDS);
    LocalDate today = clock.toLocalDate();
    TargetSpec.Validity validity = rig.target().validity();
    boolean needsOwnDay =
        validity != null
            && validity.daily()
            && validity.loadTime()
            && !(last.isAfter(newest) && last.toLocalDate().equals(newest.toLocalDate()));
    if (needsOwnDay && start.toLocalDate().equals(today)) {
      return today.plusDays(1).atStartOfDay();
    }
    LocalDate dayOfEnd = start.plus(SLOT).toLocalDate();
    return dayOfEnd.equals(start.toLocalDate()) ? start : dayOfEnd.atStartOfDay();
  }

  private static LocalDateTime ceiling(LocalDateTime time, ChronoUnit unit) {
    return time.minusNanos(1).truncatedTo(unit).plus(1, unit);
  }
}
