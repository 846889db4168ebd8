package dev.varve.engine;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * All that a history knows, shown or hidden, as plain values that can be stored anywhere. A history
 * {@linkplain History.Builder#restore restored} from it goes on exactly as the original would.
 *
 * <p>Its versions alone are not enough for that: a repeat shows in no version, yet it is where a
 * late value ends. The entries of one key and the snapshots are enough to restore that key by
 * itself.
 *
 * @param entries by key in order of first appearance, then by status, then by time
 * @param snapshots the instants of the full snapshots, in order
 * @param <K> the key
 * @param <V> the value
 */
public record HistoryExport<K, V>(List<Entry<K, V>> entries, List<Instant> snapshots) {
  /** Copies the lists. */
  public HistoryExport {
    entries = List.copyOf(entries);
    snapshots = List.copyOf(snapshots);
  }

  /** Where an entry comes from, and whether it still counts. */
  public enum Status {
    /** An observation that holds until the key's next. It may be a repeat or a deletion. */
    OBSERVED,
    /** Like {@link #OBSERVED}, but a direct write has made it. */
    WRITTEN,
    /** An observation that a direct write has overruled, kept so that its replay does nothing. */
    OVERRULED,
    /** An observation that lost a tie under {@link History.Builder#lastTieWins}. */
    DISPLACED
  }

  /**
   * One stored observation.
   *
   * @param observation as it was given
   * @param filled its value once {@linkplain History.Builder#fillPartialUpdates filled in}, if that
   *     has changed it
   * @param boundary whether a direct write starts or ends here, so that it never joins the version
   *     before it
   * @param <K> the key
   * @param <V> the value
   */
  public record Entry<K, V>(
      Observation<K, V> observation, Status status, Optional<V> filled, boolean boundary) {
    /** Refuses parts that no history could have exported together. */
    public Entry {
      requireNonNull(observation, "observation");
      requireNonNull(status, "status");
      checkArgument(
          filled.isEmpty() || (status == Status.OBSERVED && observation.value().isPresent()),
          "Only an observed value can have been filled in: %s",
          observation);
      checkArgument(
          !boundary || status == Status.OBSERVED || status == Status.WRITTEN,
          "An entry that is %s cannot be a boundary: %s",
          status,
          observation);
    }
  }
}
