package dev.varve.testkit.internal.judge;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.TargetSpec.Validity;
import dev.varve.testkit.internal.run.Disturbance;
import dev.varve.testkit.internal.run.PipelineRun;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.StepFailure;
import dev.varve.testkit.internal.run.StepRun;
import dev.varve.testkit.internal.run.TargetRow;
import dev.varve.testkit.internal.script.InvalidInput;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One feed's run through a pipeline, judged after every batch. */
public final class Trial implements AutoCloseable {
  /** Snowflake's default. A feed that runs longer may itself have made the past expire. */
  private static final Duration RETENTION = Duration.ofDays(1);

  private final Rig rig;
  private final Oracle oracle;
  private final Disturbance disturbance;
  private final PipelineRun run;
  private Feed judged = new Feed(List.of());
  private List<TargetRow> expected = List.of();
  private List<TargetRow> rows = List.of();
  private @Nullable Failure failure;

  public Trial(Oracle oracle, Disturbance disturbance) {
    this(oracle, disturbance, new PipelineRun(oracle.rig()));
  }

  private Trial(Oracle oracle, Disturbance disturbance, PipelineRun run) {
    this.rig = oracle.rig();
    this.oracle = oracle;
    this.disturbance = disturbance;
    this.run = run;
  }

  /** A trial that has run a whole feed, or as much as it could, and is closed. */
  public static Trial of(Oracle oracle, Feed feed, Disturbance disturbance) {
    try (Trial trial = new Trial(oracle, disturbance)) {
      trial.runAll(feed);
      return trial;
    }
  }

  public Trial fork() {
    Trial fork = new Trial(oracle, disturbance, new PipelineRun(run));
    fork.judged = judged;
    fork.expected = expected;
    fork.rows = rows;
    return fork;
  }

  public void runAll(Feed feed) {
    for (List<Change> batch : feed.batches()) {
      if (!next(batch)) {
        return;
      }
    }
  }

  /**
   * Runs and judges one more batch.
   *
   * @return false after a failure, or a batch that proves nothing, such as one that a source
   *     refuses
   */
  public boolean next(List<Change> batch) {
    try {
      return load(batch) && (!isRerun() || (prepareRerun() && rerun() && rerunNextDay()));
    } catch (SQLException e) {
      InvalidInput mistake =
          rig.places().mistake("source.table", "Cannot deliver a batch: " + e.getMessage());
      mistake.initCause(e);
      throw mistake;
    }
  }

  /** The batches that got a verdict. */
  public Feed judged() {
    return judged;
  }

  /** The rows that the target should hold after the last batch. */
  public List<TargetRow> expected() {
    return expected;
  }

  /** The rows that it does hold. */
  public List<TargetRow> actual() {
    return rows;
  }

  public Optional<Failure> failure() {
    return Optional.ofNullable(failure);
  }

  public PipelineRun run() {
    return run;
  }

  /** Two trials with equal states would judge any further batch alike. */
  public Object state() {
    try {
      return List.of(Set.copyOf(expected), Set.copyOf(lastWords()), run.state());
    } catch (SQLException e) {
      return new Object(); // A table that cannot be read is like no other.
    }
  }

  @Override
  public void close() {
    run.close();
  }

  /** For each key and instant, the change that came last. */
  private Collection<Change> lastWords() {
    Map<Object, Change> last = new HashMap<>();
    judged.changes().forEach(change -> last.put(List.of(change.key(), change.time()), change));
    return last.values();
  }

  private boolean isRerun() {
    int number = judged.batches().size();
    return run.hasTimeToSpare()
        && (disturbance.strikes(Input.RERUN, number)
            || disturbance.strikes(Input.REPLAY, number)
            || disturbance.strikes(Input.NULL_KEYS, number));
  }

  private boolean prepareRerun() throws SQLException {
    return disturbance.law() == Input.REPLAY
        ? run.deliverAgain()
        : run.deliverNothing(disturbance.quirkAt(judged.batches().size()));
  }

  private boolean load(List<Change> batch) throws SQLException {
    int number = judged.batches().size() + 1;
    if (disturbance.law() == Input.TIES) {
      run.reverseTies(disturbance.strikes(Input.TIES, number));
    }
    if (!run.deliver(batch, disturbance.quirkAt(number))) {
      return false;
    }
    StepRun first = new StepRun();
    if (disturbance.strikes(Input.RETRY, number) && run.hasTimeToSpare()) {
      first.dyingAfter(disturbance.crashAfter());
    }
    Optional<StepFailure> error = run.step(first);
    if (first.hasDied() && error.isEmpty()) {
      run.prepareRetry();
      error = run.step(new StepRun());
    }
    List<TargetRow> before = rows;
    error = error.or(this::read);
    if (provesNothing(error) || breaksPremise()) {
      return false;
    }
    judged = judged.then(batch);
    if (rig.checks().comparesWithRefresh()) {
      return error.isPresent() ? fail(error) : equalsRefresh() && passesTests();
    }
    List<LoadWindow> batches = LoadWindow.of(run.rounds());
    expected = oracle.rows(batches, false);
    return error.isPresent() ? fail(error) : holds(compare(batches, before)) && passesTests();
  }

  /** A premise may be about a table that the step makes, so it is asked afterwards. */
  private boolean breaksPremise() {
    try {
      return run.firstBroken(rig.checks().premises()).isPresent();
    } catch (SQLException e) {
      // Any other error says that the step has failed before that table.
      return provesNothing(Optional.of(new StepFailure(e)));
    }
  }

  private boolean equalsRefresh() {
    try {
      expected = run.refreshedRows();
    } catch (SQLException e) {
      Optional<StepFailure> error = Optional.of(new StepFailure(e));
      return !provesNothing(error) && fail(error);
    }
    return holds(RefreshComparator.judge(expected, rows));
  }

  private boolean passesTests() {
    try {
      return holds(
          run.firstBroken(rig.checks().tests())
              .map(test -> Fault.in("the data test " + test.name() + " fails.")));
    } catch (SQLException e) {
      Optional<StepFailure> error = Optional.of(new StepFailure(e));
      return !provesNothing(error) && fail(error);
    }
  }

  /** The last batch holds rows of one key, which no time puts in order. */
  private Optional<Fault> compareBurst(List<LoadWindow> batches) {
    LoadWindow burst = batches.get(batches.size() - 1);
    List<List<TargetRow>> outcomes = new ArrayList<>();
    int first = rig.rules().shape().lastWins() ? burst.changes().size() - 1 : 0;
    for (Change winner : burst.changes().subList(first, burst.changes().size())) {
      List<LoadWindow> windows = new ArrayList<>(batches.subList(0, batches.size() - 1));
      windows.add(new LoadWindow(List.of(winner), burst.start(), burst.end()));
      outcomes.add(oracle.rows(windows, true));
    }
    return BurstComparator.judge(rig.target(), outcomes, rig.target().unretired(rows));
  }

  private Optional<Fault> compare(List<LoadWindow> batches, List<TargetRow> before) {
    if (disturbance.strikes(Input.BURSTS, batches.size())) {
      return compareBurst(batches);
    }
    List<TargetRow> actual = rows;
    if (disturbance.law() == Input.NULL_KEYS) {
      Set<List<@Nullable Object>> keys = expected.stream().map(TargetRow::key).collect(toSet());
      actual = rows.stream().filter(row -> keys.contains(row.key())).toList();
    }
    HistoryComparator comparator = new HistoryComparator(rig, batches);
    Optional<Fault> fault = comparator.judge(expected, actual);
    if (fault.isPresent() && oracle.takesShortcuts()) {
      expected = oracle.rows(batches, true);
      fault = comparator.judge(expected, actual);
    }
    Optional<List<TargetRow>> other =
        fault.isPresent() ? oracle.otherRows(batches) : Optional.empty();
    if (other.isPresent() && comparator.judge(other.get(), actual).isEmpty()) {
      expected = other.get();
      fault = Optional.empty();
    }
    return fault.isPresent() ? fault : new Bookkeeping(rig.target(), judged, actual).judge(before);
  }

  /**
   * A load that works by the day may replace that day's versions, and so show only on the next day
   * that it takes an unchanged snapshot for a change. That run is made on a fork.
   */
  private boolean rerunNextDay() throws SQLException {
    Validity validity = rig.target().validity();
    if (validity == null
        || !validity.daily()
        || disturbance.law() != Input.RERUN
        || !rig.job().isForkable()
        || rig.sources().tables().stream().anyMatch(one -> one.load() != Load.SNAPSHOT)) {
      return true;
    }
    try (Trial fork = fork()) {
      if (fork.run.deliverNothingNextDay()) {
        fork.rerun();
      }
      failure = fork.failure;
      return failure == null;
    }
  }

  private boolean rerun() {
    List<TargetRow> before = rows;
    Optional<StepFailure> error = run.step(new StepRun()).or(this::read);
    if (provesNothing(error)) {
      return false;
    }
    if (error.isPresent()) {
      return fail(error);
    }
    Multiset<TargetRow> old = HashMultiset.create(before);
    Multiset<TargetRow> now = HashMultiset.create(rows);
    if (old.equals(now)) {
      return true;
    }
    expected = before;
    Fault change =
        new Fault(
            "",
            ImmutableList.sortedCopyOf(TargetRow.ORDER, Multisets.difference(old, now)),
            ImmutableList.sortedCopyOf(TargetRow.ORDER, Multisets.difference(now, old)));
    String key = KeyHistory.nameOf(rig.target(), change.key().orElseThrow());
    return holds(
        Optional.of(
            new Fault(
                "the rows of " + key + " have changed.", change.expected(), change.actual())));
  }

  /** Reads the target. A view does its work only now, and so may fail. */
  private Optional<StepFailure> read() {
    try {
      rows = run.targetRows();
      rows.removeIf(row -> rig.rules().reservedKeys().contains(row.key()));
      return Optional.empty();
    } catch (SQLException e) {
      return Optional.of(new StepFailure(e));
    }
  }

  private boolean provesNothing(Optional<StepFailure> error) {
    if (error.isPresent() && error.get().isBeyondVarve()) {
      throw error.get().asMistake();
    }
    return error.isPresent() && error.get().isExpiry() && run.age().compareTo(RETENTION) >= 0;
  }

  private boolean fail(Optional<StepFailure> error) {
    Fault fault = Fault.in(error.orElseThrow().message());
    failure = new Failure(judged, disturbance, fault, error, expected, List.of(), run.rounds());
    return false;
  }

  private boolean holds(Optional<Fault> fault) {
    fault.ifPresent(
        found ->
            failure =
                new Failure(
                    judged, disturbance, found, Optional.empty(), expected, rows, run.rounds()));
    return fault.isEmpty();
  }
}
