package dev.varve.engine.internal.history;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.varve.engine.internal.timeline.VersionDiff.NONE;
import static java.util.Objects.requireNonNull;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.PeriodIndex;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.column.RowSource;
import dev.varve.engine.internal.history.HistoryViolation.Kind;
import dev.varve.engine.internal.log.Patch;
import dev.varve.engine.internal.rules.LiveSlots;
import dev.varve.engine.internal.rules.ObservationIndex;
import dev.varve.engine.internal.store.Delta;
import dev.varve.engine.internal.store.Edit;
import dev.varve.engine.internal.store.Images;
import dev.varve.engine.internal.store.TableState;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A state of a history table: a timeline for each key, which points into a heap of values.
 *
 * <p>It includes all that no row shows, such as repeats, deletions and the instants of snapshots,
 * so rollback, time travel and cloning restore those too. A write returns a new state that shares
 * what it did not touch, or throws a {@link HistoryViolation}. A row's identity is its key and
 * start.
 */
public final class HistoryState implements TableState {
  /** A write of this many more rows than the table has observations is not worth a patch. */
  private static final int MIN_CHECKPOINT_GROWTH = 4096;

  /** What a table learns from its feed once, and keeps even when it is truncated. */
  private record Settings(@Nullable TrackingOptions tracking, @Nullable Object note) {}

  /** The patch that undoes the write that made a state. The reference must not keep its origin. */
  private record Undo(WeakReference<ObservationIndex> origin, Patch patch) {}

  private final HistoryShape shape;
  private final Settings settings;
  private final Storage storage;
  private final HistoryReader reader;
  private final ObservationIndex observations;
  private final int size;
  private final @Nullable Undo undo;

  private HistoryState(
      HistoryShape shape,
      Settings settings,
      Storage storage,
      HistoryReader reader,
      ObservationIndex observations,
      int size,
      @Nullable Undo undo) {
    this.undo = undo;
    this.shape = shape;
    this.settings = settings;
    this.storage = storage;
    this.reader = reader;
    this.observations = observations;
    this.size = size;
  }

  public static HistoryState empty(int fieldCount, HistoryShape shape) {
    Storage storage = Storage.empty(shape, fieldCount);
    HistoryReader reader = new HistoryReader(shape, storage);
    return new HistoryState(
        shape, new Settings(null, null), storage, reader, new ObservationIndex(), 0, null);
  }

  public HistoryShape shape() {
    return shape;
  }

  /** What the first batch or snapshot fixed, or null before that. */
  public @Nullable TrackingOptions tracking() {
    return settings.tracking();
  }

  /** What {@link #withNote} was last given, or null. */
  public @Nullable Object note() {
    return settings.note();
  }

  /**
   * The state with an immutable note that is rolled back and cloned with it. The caller keeps there
   * what hidden cells mean, such as the type of the tie-breaks.
   */
  public HistoryState withNote(Object note) {
    return note.equals(note())
        ? this
        : with(new Settings(tracking(), note), observations, size, null);
  }

  @Override
  public int fieldCount() {
    return storage.fieldCount();
  }

  @Override
  public int size() {
    return size;
  }

  /** The rows by key, in order of first appearance, and then by start. */
  @Override
  public RowBatch scan() {
    return reader.scan(observations, size);
  }

  @Override
  public RowBatch lookup(int[] columns, RowBatch keys) {
    return reader.lookup(observations, size, columns, keys, Span.ALWAYS);
  }

  @Override
  public <T> T derive(Object recipe, Class<T> type, Supplier<T> maker) {
    return reader.derived.get(observations, recipe, type, maker);
  }

  @Override
  public @Nullable PeriodIndex periodIndex() {
    return shape.period() == null
        ? null
        : new TimelineSearch(shape, storage, reader, observations, size);
  }

  /** Just the rows that {@link #editPortion} can reach with these bounds, which it checks alike. */
  public RowSource overlapping(@Nullable Object from, @Nullable Object to) {
    Span portion = new WriteInput(shape, fieldCount(), RowBatch.empty(0)).portion(from, to);
    return new Overlapping(shape, reader, observations, size, portion);
  }

  /** Records a batch of observations. */
  public Outcome applyChanges(ObservationRows feed, TrackingOptions tracking) {
    return apply(tracking, feed.rows().size(), writer -> writer.applyChanges(feed));
  }

  /**
   * Records that exactly these rows existed at an instant. Equal rows count as one.
   *
   * @param rows a column for each field; those of the period are not read
   */
  public Outcome applySnapshot(RowBatch rows, @Nullable Object instant, TrackingOptions tracking) {
    return apply(tracking, rows.size(), writer -> writer.applySnapshot(rows, instant));
  }

  /** Writes whole rows, which overrule what had been observed in their old and new periods. */
  @Override
  public HistoryState edit(Edit edit) {
    return edit.isEmpty() ? this : write(edit, RowWriter::writeRows);
  }

  /**
   * Deletes or updates the part of each row that lies in {@code [from, to)}, and leaves the rest of
   * it as rows of its own. A row outside the portion is left alone, the period of a replacement is
   * not read, and a null {@code to} is open.
   */
  public HistoryState editPortion(@Nullable Object from, @Nullable Object to, Edit edit) {
    checkArgument(shape.period() != null, "A type 1 table has no portions");
    checkArgument(edit.inserted().isEmpty(), "Rows cannot be inserted for a portion");
    return write(edit, writer -> writer.writePortion(from, to));
  }

  @Override
  public HistoryState truncate() {
    return in(storage.emptied(shape), new ObservationIndex(), 0);
  }

  @Override
  public Delta differenceFrom(TableState earlier) {
    if (!(earlier instanceof HistoryState other)) {
      checkArgument(earlier.size() == 0, "Only an empty table can have become a history");
      return differenceFrom(truncate());
    }
    if (!storage.heap.sharesSlotsWith(other.storage.heap)) {
      // A truncation lies between the two, so no row of one is stored in the other.
      return new Delta(other.images(other.scan()), images(scan()));
    }
    RowList removed = new RowList(shape, other.storage, 0);
    RowList added = new RowList(shape, storage, 0);
    RowDiff.candidates(
        shape,
        other.observations,
        observations,
        (key, before, i, after, j) -> {
          if (i != NONE) {
            removed.add(key, before, i);
          }
          if (j != NONE) {
            added.add(key, after, j);
          }
        });
    return new Delta(other.images(removed.rows()), images(added.rows()));
  }

  @Override
  public @Nullable Patch patchBackTo(TableState earlier) {
    HistoryState old = (HistoryState) earlier;
    boolean leadsBack =
        undo != null
            && undo.origin.refersTo(old.observations)
            && old.storage == storage
            && old.settings.equals(settings);
    return leadsBack ? requireNonNull(undo).patch : null;
  }

  @Override
  public HistoryState undo(List<Patch> patches) {
    ObservationIndex past = observations.fork();
    int pastSize = size;
    for (Patch patch : patches) {
      Patch.Reader edits = patch.read();
      pastSize -= edits.popInt();
      int keyLimit = past.keyLimit() - edits.popInt();
      past.undo(edits);
      past.lowerKeyLimit(keyLimit);
    }
    return with(settings, past, pastSize, null);
  }

  @Override
  public RowBatch identities(RowBatch rows) {
    return rows.project(shape.identity());
  }

  @Override
  public HistoryState addField(@Nullable Object cell) {
    return in(storage.addField(cell), observations, size);
  }

  @Override
  public HistoryState retireField(int field) {
    checkArgument(!shape.isStructural(field), "The key and period cannot be dropped");
    return in(storage.retireField(field), observations, size);
  }

  @Override
  public HistoryState convertField(int field, UnaryOperator<Column> conversion) {
    checkArgument(!shape.isStructural(field), "The key and period cannot be converted");
    return in(storage.convertField(field, conversion, observations), observations, size);
  }

  @Override
  public HistoryState compact() {
    TrackingOptions tracking = Objects.requireNonNullElse(tracking(), TrackingOptions.ALL);
    if (!LiveSlots.areFew(observations, FeedWriter.policy(shape, tracking), storage.heap.size())) {
      return this;
    }
    LiveSlots live = storage.liveSlots(observations);
    return in(storage.compact(live), live.observations(), size);
  }

  @Override
  public HistoryState copy() {
    return in(storage.branch(observations.keyLimit()), observations, size);
  }

  private Outcome apply(
      TrackingOptions requested, int inputs, Function<FeedWriter, FeedWriter.Effect> work) {
    TrackingOptions tracking = Objects.requireNonNullElse(tracking(), requested);
    if (!tracking.agreesWith(requested, storage.valueFields)) {
      throw new HistoryViolation(Kind.TRACKING_DIFFERS, List.of());
    }
    Patch.Builder edits = new Patch.Builder();
    ObservationIndex after = forkFor(inputs, edits);
    FeedWriter.Effect effect =
        work.apply(new FeedWriter(shape, storage, tracking, observations, after));
    int ignored = inputs - effect.news();
    if (tracking() != null && !after.differsFrom(observations)) {
      return new Outcome(this, 0, 0, 0, ignored);
    }
    RowDiff.Counts rows = effect.rows();
    HistoryState state = next(new Settings(tracking, note()), after, rows, edits);
    return new Outcome(state, rows.added, rows.changed, rows.removed, ignored);
  }

  private HistoryState write(Edit edit, Function<RowWriter, RowDiff.Counts> work) {
    Patch.Builder edits = new Patch.Builder();
    ObservationIndex after = forkFor(edit.inserted().size(), edits);
    RowDiff.Counts rows = work.apply(new RowWriter(shape, storage, observations, after, edit));
    return after.differsFrom(observations) ? next(settings, after, rows, edits) : this;
  }

  /** A fork to write, whose edits are recorded unless this state is small beside the write. */
  private ObservationIndex forkFor(int rows, Patch.Builder edits) {
    ObservationIndex fork = observations.fork();
    if (rows <= observations.entryCount() + MIN_CHECKPOINT_GROWTH) {
      fork.recordTo(edits);
    }
    return fork;
  }

  private HistoryState next(
      Settings newSettings, ObservationIndex after, RowDiff.Counts rows, Patch.Builder edits) {
    int growth = rows.added - rows.removed;
    if (edits.isEmpty()) {
      return with(newSettings, after, size + growth, null);
    }
    edits.push(after.keyLimit() - observations.keyLimit());
    edits.push(growth);
    return with(
        newSettings,
        after,
        size + growth,
        new Undo(new WeakReference<>(observations), edits.build()));
  }

  private HistoryState with(
      Settings newSettings, ObservationIndex newObservations, int newSize, @Nullable Undo back) {
    return new HistoryState(shape, newSettings, storage, reader, newObservations, newSize, back);
  }

  private HistoryState in(Storage other, ObservationIndex newObservations, int newSize) {
    return new HistoryState(
        shape, settings, other, new HistoryReader(shape, other), newObservations, newSize, null);
  }

  private Images images(RowBatch rows) {
    return new Images(rows.project(RowNumbers.range(0, fieldCount())), identities(rows));
  }
}
