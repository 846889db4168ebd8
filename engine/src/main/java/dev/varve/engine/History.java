package dev.varve.engine;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.varve.engine.internal.rules.Batch;
import dev.varve.engine.internal.rules.ObservationIndex;
import dev.varve.engine.internal.rules.Policy;
import dev.varve.engine.internal.timeline.Mark;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The values that keys have had over time: a slowly changing dimension.
 *
 * <pre>{@code
 * History<String, String> plans = History.create();
 * plans.observe("ada", march1, "basic");
 * plans.observe("ada", march20, "basic"); // changes no version, but is remembered
 * plans.observe("ada", march10, "gold");  // arrives late
 * plans.versions("ada"); // basic [1, 10), gold [10, 20), basic [20, open)
 * }</pre>
 *
 * <p>A history stores <i>observations</i>, each of which holds until its key's next one, and
 * derives versions from them. Any order, batching or replay of the same observations therefore
 * gives the same versions, unless two conflict. <i>Direct writes</i> ({@link #put}, {@link #update}
 * and {@link #remove}) correct a period: they overrule what had been observed in it, so a replay
 * does not undo them, and their ends count as observations.
 *
 * <p>Each call that writes is one commit, and a call that throws changes nothing. Keys and values
 * must be immutable, are compared with {@code equals} and {@code hashCode}, and are never null. An
 * instant that is stored must be a whole microsecond, or the call throws {@link
 * IllegalArgumentException}. Like a {@code HashMap}, a history and its views may be shared by
 * threads only while none writes or calls {@link #asOfCommit}.
 *
 * @param <K> the key
 * @param <V> the value
 */
public final class History<K, V> extends HistoryView<K, V> {
  private final Committer<K, V> committer;

  private History(Builder<V> settings, HistoryExport<K, V> contents) {
    super(
        new KeyNumbers<>(),
        new ValuePool<>(settings.tracked, settings.fill),
        new ObservationIndex());
    Policy policy = new Policy(settings.lastTieWins, settings.keepsRepeats, settings.fill != null);
    new Exporter<>(this).restore(contents, policy);
    committer = new Committer<>(this, policy, Math.max(0, settings.retainedCommits));
  }

  /** An empty history that tracks whole values, refuses conflicts and retains no past commits. */
  public static <K, V> History<K, V> create() {
    return History.<V>builder().build();
  }

  /** Settings for histories of {@code V}, as in {@code History.<Customer>builder()}. */
  public static <V> Builder<V> builder() {
    return new Builder<>();
  }

  /**
   * Records that the key has this value from {@code at} until its next observation.
   *
   * @return false if this was a replay, or lost to a tie-break
   * @throws ConflictException if something else holds from exactly that instant
   */
  public boolean observe(K key, Instant at, V value) {
    long instant = Micros.exact(at);
    return committer.observe(requireNonNull(key, "key"), instant, Mark.of(slotOf(value), 0));
  }

  /**
   * Records that the key does not exist from {@code at} until its next observation. This is
   * remembered even if the key has no value to end yet.
   *
   * @return false if this was a replay, or lost to a tie-break
   * @throws ConflictException if a value holds from exactly that instant
   */
  public boolean delete(K key, Instant at) {
    return committer.observe(requireNonNull(key, "key"), Micros.exact(at), Mark.ABSENCE);
  }

  /**
   * Records observations, in any order, as one commit.
   *
   * @throws ConflictException if one conflicts with another or with the history
   */
  public Applied apply(Collection<Observation<K, V>> observations) {
    List<Observation<K, V>> feed = ImmutableList.copyOf(observations);
    return committer.apply(
        feed.size(),
        rules -> {
          int[] numbers = new int[feed.size()];
          long[] instants = new long[feed.size()];
          int[] marks = new int[feed.size()];
          for (int i = 0; i < numbers.length; i++) {
            Observation<K, V> observation = feed.get(i);
            numbers[i] = keys.add(observation.key());
            instants[i] = Micros.exact(observation.at());
            marks[i] = values.markOf(observation);
          }
          return rules.apply(new Batch(numbers, instants, marks));
        });
  }

  /**
   * Records that exactly these keys existed at an instant, with these values. Every other key is
   * deleted at that instant, even one that is first seen later. Snapshots may come in any order and
   * be mixed with other observations.
   *
   * @throws ConflictException if the history says something else for exactly that instant
   */
  public Applied applySnapshot(Instant at, Map<? extends K, ? extends V> contents) {
    long[] instants = new long[contents.size()];
    long instant = Micros.exact(at);
    Arrays.fill(instants, instant);
    return committer.apply(
        instants.length,
        rules -> {
          int[] numbers = new int[instants.length];
          int[] marks = new int[instants.length];
          int i = 0;
          for (Map.Entry<? extends K, ? extends V> entry : contents.entrySet()) {
            numbers[i] = keys.add(requireNonNull(entry.getKey(), "key"));
            marks[i++] = Mark.of(slotOf(entry.getValue()), 0);
          }
          return rules.applySnapshot(instant, new Batch(numbers, instants, marks), keys.size());
        });
  }

  /**
   * Makes the whole period one version with this value. Versions that reach into the period are
   * cut, and no neighbour is joined to it, even an equal one.
   */
  public void put(K key, Interval period, V value) {
    requireNonNull(key, "key");
    requireNonNull(period, "period");
    int slot = slotOf(value);
    committer.write(writes -> writes.put(keys.add(key), period.fromMicros, period.toMicros, slot));
  }

  /**
   * Changes the part of each version that lies in the period, as SQL's {@code UPDATE ... FOR
   * PORTION OF} does: versions are split at its ends, gaps stay gaps, and nothing is joined.
   */
  public void update(K key, Interval period, UnaryOperator<V> change) {
    List<Version<K, V>> parts = versionsOverlapping(key, period);
    List<V> changed = ImmutableList.copyOf(Lists.transform(parts, v -> change.apply(v.value())));
    int[] slots = changed.stream().mapToInt(this::slotOf).toArray();
    committer.write(
        writes -> {
          for (int i = 0; i < parts.size(); i++) {
            Interval part = parts.get(i).period().intersection(period);
            writes.put(keys.add(key), part.fromMicros, part.toMicros, slots[i]);
          }
        });
  }

  /** Removes the part of each version that lies in the period, leaving a gap. */
  public void remove(K key, Interval period) {
    List<Version<K, V>> parts = versionsOverlapping(key, period);
    committer.write(
        writes -> {
          for (Version<K, V> version : parts) {
            Interval part = version.period().intersection(period);
            writes.erase(keys.add(key), part.fromMicros, part.toMicros);
          }
        });
  }

  /** The number of the latest commit. They count up from 1; the empty history is commit 0. */
  public long lastCommit() {
    return committer.lastCommit();
  }

  /**
   * The history as it was just after a commit, at a cost that follows the changes since. Later
   * writes do not affect it.
   *
   * @throws IllegalArgumentException unless the commit is the last or is {@linkplain
   *     Builder#retainCommits retained}
   */
  public HistoryView<K, V> asOfCommit(long commit) {
    ObservationIndex past = committer.asOf(commit);
    committer.detach();
    return new HistoryView<>(keys, values, past);
  }

  /**
   * The fewest changes that lead from the versions as of one commit to those as of a later one.
   *
   * @throws IllegalArgumentException unless each commit is the last or is {@linkplain
   *     Builder#retainCommits retained}
   */
  public List<Change<K, V>> changesBetween(long fromCommit, long toCommit) {
    ObservationIndex later = committer.asOf(toCommit);
    ObservationIndex earlier = committer.asOf(fromCommit);
    checkArgument(fromCommit <= toCommit, "Commit %s comes after commit %s", fromCommit, toCommit);
    return VersionChanges.list(earlier, later, keys, values);
  }

  private int slotOf(V value) {
    return values.add(requireNonNull(value, "value"));
  }

  /**
   * The settings of a history. Each may be given once.
   *
   * @param <V> the value
   */
  public static final class Builder<V> {
    private static final long UNSET = -1;

    private @Nullable Function<? super V, ?> tracked;
    private @Nullable BinaryOperator<V> fill;
    private boolean keepsRepeats;
    private boolean lastTieWins;
    private long retainedCommits = UNSET;

    private Builder() {}

    /**
     * Starts a new version only when this part of the value changes. A version then shows the last
     * value observed in it. By default the whole value is tracked.
     */
    public Builder<V> track(Function<? super V, ?> part) {
      checkState(tracked == null, "What to track was already set");
      checkState(!keepsRepeats, "With keepRepeats, every observation starts a version");
      tracked = requireNonNull(part, "part");
      return this;
    }

    /**
     * Starts a new version at every observation. By default one that repeats the value does not.
     */
    public Builder<V> keepRepeats() {
      checkState(!keepsRepeats, "keepRepeats was already set");
      checkState(tracked == null, "With track, only some observations start a version");
      keepsRepeats = true;
      return this;
    }

    /**
     * Treats observed values as partial updates. The function takes the value just before in valid
     * time and then the observed one, and gives the complete value. It is not called for a key's
     * first value or across a deletion, and is called again when a late observation arrives.
     */
    public Builder<V> fillPartialUpdates(BinaryOperator<V> previousAndObserved) {
      checkState(fill == null, "How to fill partial updates was already set");
      fill = requireNonNull(previousAndObserved, "previousAndObserved");
      return this;
    }

    /**
     * Lets a later call override a different observation of the same key, instant and tie-break,
     * even if it is a replay. By default that is a conflict, and within one batch it always is.
     */
    public Builder<V> lastTieWins() {
      checkState(!lastTieWins, "lastTieWins was already set");
      lastTieWins = true;
      return this;
    }

    /**
     * Keeps the changes of this many latest commits, for {@link History#asOfCommit} and {@link
     * History#changesBetween}. {@link Long#MAX_VALUE} keeps all. By default none are kept. A kept
     * observation takes about ten more bytes.
     */
    public Builder<V> retainCommits(long count) {
      checkState(retainedCommits == UNSET, "retainCommits was already set to %s", retainedCommits);
      checkArgument(count >= 0, "The number of commits to retain is negative: %s", count);
      retainedCommits = count;
      return this;
    }

    /** A new, empty history. */
    public <K> History<K, V> build() {
      return restore(new HistoryExport<K, V>(List.of(), List.of()));
    }

    /**
     * A new history that knows what an {@linkplain HistoryView#export exported} one did. Give the
     * settings of the original. The entries may come in any order, and are commit 0.
     *
     * @throws IllegalArgumentException if two entries are in force for one key and instant
     */
    public <K> History<K, V> restore(HistoryExport<K, V> export) {
      return new History<>(this, export);
    }
  }
}
