package dev.varve.testkit.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A table that batches go into, with the role of each field. A column with no role is left for the
 * database to fill.
 *
 * @param time says when a change happened; null if it happens as it is loaded
 * @param deletesRows whether a key is deleted by leaving the table, or in a feed, by coming into it
 */
public record SourceTable(
    TableName name,
    Load load,
    List<SourceField> key,
    List<SourceField> attributes,
    @Nullable SourceField time,
    @Nullable Marker marker,
    boolean deletesRows,
    Map<SourceField, Stamp> stamps) {

  /**
   * A flag or an operation code, and what it holds for each kind of change. A field of times holds
   * the change's time for {@code true}.
   */
  public record Marker(
      SourceField field,
      @Nullable Object insertion,
      @Nullable Object update,
      @Nullable Object deletion) {
    public static Marker flag(SourceField field) {
      return new Marker(field, false, false, true);
    }
  }

  /** What fills a field that is no part of a change. */
  public enum Stamp {
    /** The clock's reading, at each delivery. */
    CLOCK,
    /** The clock's reading when the change was first delivered. */
    ARRIVAL,
    /**
     * The same, a millisecond later for each earlier change of its batch, as if a run saw several
     * loads.
     */
    SUCCESSIVE_ARRIVAL,
    /** The change's own time. */
    EVENT,
    /** A number that grows with each new change. */
    SERIAL,
    /** A hash of the attributes. */
    DIGEST,
    /** A number that grows with each batch, and is the same in all of its new rows. */
    BATCH,
    /** The time of the key's first change, which then has NULL for its own time. */
    CREATION
  }

  /** A source whose every column is named by its description, or else is an attribute. */
  public static SourceTable of(SourceSpec spec, TableName name, ResultTable table, Places places) {
    ColumnFinder columns = new ColumnFinder(name, table, places);
    Load load = requireNonNullElse(spec.load(), Load.APPEND);
    if (spec.key().isEmpty()) {
      throw places.mistake("source.key", "Name at least one column.");
    }
    List<SourceField> key =
        spec.key().stream()
            .map(part -> SourceField.of(name, columns.claim("source.key", part)))
            .toList();
    ResultColumn time = spec.time() == null ? null : columns.claim("source.time", spec.time());
    if (time != null && !time.kind().isInstant()) {
      throw columns.wrongType("source.time", time, "a DATE or a timestamp");
    }
    String marker = spec.marker();
    ResultColumn deleted = marker == null ? null : columns.claim("source.deleted", marker);
    if (deleted != null && deleted.kind() != Kind.BOOLEAN) {
      throw columns.wrongType("source.deleted", deleted, "a BOOLEAN");
    }
    return new SourceTable(
        name,
        load,
        key,
        columns.unclaimed().stream().map(column -> SourceField.of(name, column)).toList(),
        time == null ? null : SourceField.of(name, time),
        deleted == null ? null : Marker.flag(SourceField.of(name, deleted)),
        !load.isFeed() && !spec.neverDeletes(),
        Map.of());
  }

  public SourceTable withLoad(Load other, boolean deletes) {
    return new SourceTable(name, other, key, attributes, time, marker, deletes, stamps);
  }

  /** Whether each change happens at the moment of its delivery. */
  public boolean isClocked() {
    return time == null || !load.isFeed();
  }

  public boolean canDelete() {
    return marker != null || deletesRows;
  }

  /** Whether its rows are the same after some changes, in whatever order and batches they come. */
  boolean ignoresArrival() {
    return load == Load.APPEND
        && time != null
        && stamps.values().stream().allMatch(one -> one == Stamp.EVENT || one == Stamp.DIGEST)
        && (marker == null || Objects.equals(marker.insertion(), marker.update()))
        && fields().stream().noneMatch(one -> SourceWriter.isNewImage(one.keys()));
  }

  /** Whether each of its rows stands for a deletion. */
  public boolean isLogOfDeletions() {
    return load.isFeed() && deletesRows;
  }

  /** Every field that a delivery fills, the key first. */
  public List<SourceField> fields() {
    List<SourceField> fields = new ArrayList<>(key);
    fields.addAll(attributes);
    if (time != null) {
      fields.add(time);
    }
    if (marker != null) {
      fields.add(marker.field());
    }
    fields.addAll(stamps.keySet());
    return fields;
  }
}
