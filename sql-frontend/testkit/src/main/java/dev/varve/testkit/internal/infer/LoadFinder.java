package dev.varve.testkit.internal.infer;

import com.google.common.collect.Lists;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.infer.KeyLab.Absence;
import dev.varve.testkit.internal.infer.RowLab.Batch;
import dev.varve.testkit.internal.infer.RowLab.Delivery;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.SourceTable.Marker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the ways in which a source could be loaded, mostly from what a missing key causes. */
final class LoadFinder {
  private final Setting.Input input;
  private final Tracer tracer;
  private final KeyLab lab;

  /** Whether the script or the load empties the table between batches. */
  private final boolean emptied;

  /** Whether the table holds one row for each key. */
  private final boolean unique;

  LoadFinder(Setting.Input input, Tracer tracer, KeyLab lab, TableFacts facts) {
    this.input = input;
    this.tracer = tracer;
    this.lab = lab;
    tracer.lab().alone(Map.of());
    this.emptied = input.replaced() || tracer.lab().sourcesWereEmptied();
    this.unique =
        facts.hasPrimaryKey(Lists.transform(lab.key(), SourceField::column)) || input.snapshotted();
  }

  /** A source under each load that it could have, the likeliest first. */
  List<SourceTable> variants(SourceTable source) {
    Load stated = input.spec().load();
    boolean deletes =
        !input.spec().neverDeletes()
            && (stated != null
                || lab.absence() != Absence.IGNORED
                || (input.streamed() && input.streams().readsActions()));
    SourceField time = source.time();
    SourceTable timed =
        time == null || time.kind().isInstant()
            ? source
            : new SourceTable(
                source.name(),
                source.load(),
                source.key(),
                source.attributes(),
                time.asSeconds(),
                source.marker(),
                false,
                source.stamps());
    return (stated == null ? loads(source) : List.of(stated))
        .stream().map(load -> timed.withLoad(load, !load.isFeed() && deletes)).toList();
  }

  private List<Load> loads(SourceTable source) {
    SourceField time = source.time();
    if (holdsDatedSnapshots(source)) {
      return List.of(Load.DATED_SNAPSHOTS);
    }
    if (input.streamed()) {
      return underAStream(time);
    }
    if (piles(source)) {
      return List.of(Load.APPEND);
    }
    Load current = emptied || time == null ? Load.SNAPSHOT : Load.UPSERT;
    return switch (lab.absence()) {
      case CLOSES ->
          hasOpCodes(source)
              ? asAFeed()
              : List.of(
                  time != null && lab.endsPeriods(time, tracer.varying(lab.key()), Delivery.REPLACE)
                      ? dated(time)
                      : current);
      case ERASES -> unique || emptied ? List.of(current) : underARebuild(source, current);
      case IGNORED -> reloadsWhatIsLeft(source) ? List.of(Load.SNAPSHOT) : asAFeed();
    };
  }

  /** Whether files are added to a table that nothing empties, and old rows look like new. */
  private boolean piles(SourceTable source) {
    return input.copiedInto()
        && !emptied
        && source.time() == null
        && source.stamps().keySet().stream().noneMatch(one -> tracer.use(one).isOrdered());
  }

  /** Whether a later batch that lacks a key ends it, or leaves only the newest batch to be seen. */
  private boolean holdsDatedSnapshots(SourceTable source) {
    SourceField time = source.time();
    if (time == null || emptied || unique || hasOpCodes(source)) {
      return false;
    }
    return switch (lab.afterAnotherKey(Delivery.APPEND)) {
      case CLOSES -> true;
      case ERASES -> !input.streamed() && source.marker() == null && tracer.use(time).isOrdered();
      case IGNORED -> false;
    };
  }

  /** A load that inserts or closes by the rows of one date expects a table that holds several. */
  private Load dated(SourceField time) {
    Map<SourceField, @Nullable Object> other = tracer.varying(lab.key());
    Map<SourceField, @Nullable Object> older = new HashMap<>(other);
    older.put(time, time.at(tracer.lab().timetable().event(0).minusDays(1)));
    boolean picks =
        tracer.lab().together(List.of(Map.of(), older)).rows().size()
            < tracer.lab().together(List.of(Map.of(), other)).rows().size();
    boolean closesByDate =
        tracer.afterChange(Delivery.APPEND, other).rows().size() > 2 * tracer.first().rows().size();
    return (picks || closesByDate) && !emptied && !unique
        ? Load.DATED_SNAPSHOTS
        : Load.DATED_SNAPSHOT;
  }

  /**
   * Whether another run, with nothing delivered, adds versions. If nothing empties the table and
   * its rows have neither a time nor a code, nothing says that they are changes to be loaded only
   * once.
   */
  private boolean reloadsWhatIsLeft(SourceTable source) {
    return !emptied
        && source.time() == null
        && source.marker() == null
        && tracer.lab().after(new Batch(Delivery.APPEND, List.of())).rows().size()
            > tracer.first().rows().size();
  }

  /** Rows that say whether they insert or update are changes, whatever the load makes of them. */
  private static boolean hasOpCodes(SourceTable source) {
    Marker marker = source.marker();
    return marker != null && !Objects.equals(marker.insertion(), marker.update());
  }

  private List<Load> underAStream(@Nullable SourceField time) {
    // No UPDATE finds a row by a key inside its JSON.
    boolean hasKeyColumns = lab.key().stream().allMatch(part -> part.keys().isEmpty());
    boolean watchesRows =
        input.streams().readsActions()
            && ((time == null && hasKeyColumns)
                || lab.absence() != Absence.IGNORED
                || input.streams().readsUpdates());
    if (emptied && !watchesRows) {
      return List.of(Load.REPLACE);
    }
    if (unique || watchesRows) {
      return List.of(Load.UPSERT);
    }
    return hasKeyColumns ? List.of(Load.APPEND, Load.UPSERT) : List.of(Load.APPEND);
  }

  /** SQL that puts the rows of a key in order expects several, so its source is a log. */
  private List<Load> underARebuild(SourceTable source, Load current) {
    if (Stream.concat(Stream.ofNullable(source.time()), source.stamps().keySet().stream())
        .anyMatch(one -> tracer.use(one).orderings() > 0)) {
      return List.of(Load.APPEND);
    }
    return source.time() == null ? List.of(current) : List.of(Load.APPEND, current);
  }

  private List<Load> asAFeed() {
    if (emptied) {
      return List.of(Load.REPLACE);
    }
    Load kept = unique ? Load.UPSERT : Load.APPEND;
    // Something outside the script may empty the table, unless the script shows how it is filled.
    return input.snapshotted() || input.copiedInto() ? List.of(kept) : List.of(kept, Load.REPLACE);
  }
}
