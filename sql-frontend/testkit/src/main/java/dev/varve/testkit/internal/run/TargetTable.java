package dev.varve.testkit.internal.run;

import com.google.common.collect.Iterables;
import dev.varve.testkit.internal.description.TargetSpec.Validity;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableName;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The table to judge, and what each of its columns is for. A step may create or replace it, so its
 * columns are looked up by name in whatever it holds at the time.
 *
 * @param periods null for a type 1 table, and for versions that only a flag tells apart
 * @param tombstone what marks a row that stands for a deletion
 * @param unjudged the columns that have no role
 */
public record TargetTable(
    TableName name,
    List<Shown> key,
    List<Shown> values,
    @Nullable Periods periods,
    @Nullable Tombstone tombstone,
    List<Mark> marks,
    List<ResultColumn> unjudged) {

  /**
   * A column that shows what a source said.
   *
   * @param fields those that it depends on
   * @param isCopy whether it equals its one field. If not, the pipeline says what it should be
   */
  public record Shown(ResultColumn column, List<SourceField> fields, boolean isCopy, Keeps keeps) {
    public static Shown copy(ResultColumn column, SourceField field) {
      return new Shown(column, List.of(field), true, Keeps.HISTORY);
    }

    public Shown keeping(Keeps other) {
      return new Shown(column, fields, isCopy, other);
    }

    public Shown derived() {
      return new Shown(column, fields, false, keeps);
    }

    /** A stored cell, in the type of the field that it copies. */
    public @Nullable Object cell(@Nullable Object stored) {
      return isCopy ? fields.get(0).kind().cellIfAny(stored) : stored;
    }
  }

  /** Which value a version shows in a column. */
  public enum Keeps {
    /** Its own: a change starts a version. */
    HISTORY,
    /** The last that the key had during the version. */
    LAST_IN_VERSION,
    /** The key's latest. */
    LATEST
  }

  /**
   * The columns of a type 2 table's periods.
   *
   * @param toUtc turns a time in these columns into the feed's time
   */
  public record Periods(
      Validity validity, ResultColumn from, @Nullable ResultColumn to, TimeShift toUtc) {}

  /**
   * The column that marks a deletion.
   *
   * @param value what it then holds; null for anything but NULL
   */
  public record Tombstone(ResultColumn column, @Nullable Object value) {
    boolean marks(@Nullable Object cell) {
      return cell != null
          && (value == null
              || value.equals(value instanceof Boolean ? Kind.BOOLEAN.cellIfAny(cell) : cell));
    }
  }

  /** A column that must agree with the rest of the history. */
  public sealed interface Mark {
    ResultColumn column();
  }

  /** A flag that has one value on just the open rows. */
  public record CurrentFlag(ResultColumn column, Object open, @Nullable Object closed)
      implements Mark {
    /** Empty if the cell says neither. */
    public Optional<Boolean> says(@Nullable Object cell) {
      if (Kind.BOOLEAN.cellIfAny(open) instanceof Boolean truth && !(open instanceof BigDecimal)) {
        return Kind.BOOLEAN.cellIfAny(cell) instanceof Boolean said
            ? Optional.of(said.equals(truth))
            : Optional.of(false).filter(unused -> Objects.equals(cell, closed));
      }
      return Optional.of(open.equals(cell));
    }
  }

  /**
   * A number that grows from each version of a key to the next.
   *
   * @param first what each key starts with; null if that may vary
   * @param isDense whether it grows by just one where a version follows another without a gap
   */
  public record VersionNumber(ResultColumn column, @Nullable BigDecimal first, boolean isDense)
      implements Mark {}

  /** A value that no two rows share, and that a version keeps for as long as it lives. */
  public record SurrogateKey(ResultColumn column) implements Mark {}

  /** What one of the judged columns held before. */
  public record PreviousValue(ResultColumn column, ResultColumn of) implements Mark {}

  public @Nullable Validity validity() {
    return periods == null ? null : periods.validity();
  }

  /** Whether it is a type 2 table with a column for the end of a period. */
  public boolean hasEnds() {
    return periods != null && periods.to() != null;
  }

  /** The flag of current rows, in a table that keeps versions but has no periods. */
  public Optional<CurrentFlag> versionFlag() {
    return periods == null
        ? marks.stream()
            .filter(CurrentFlag.class::isInstance)
            .map(CurrentFlag.class::cast)
            .findFirst()
        : Optional.empty();
  }

  /** Whether an end or a flag tells old versions from current ones. */
  public boolean closesRows() {
    return hasEnds() || versionFlag().isPresent();
  }

  /** Whether the {@link #versionFlag} does not call one of its rows current. */
  public boolean isRetired(TargetRow row) {
    return versionFlag()
        .filter(flag -> !flag.says(row.marks().get(marks.indexOf(flag))).orElse(false))
        .isPresent();
  }

  /** Its rows, without those that are {@linkplain #isRetired retired}. */
  public List<TargetRow> unretired(List<TargetRow> rows) {
    return versionFlag().isEmpty() ? rows : rows.stream().filter(row -> !isRetired(row)).toList();
  }

  /** Every column, by role. */
  public List<ResultColumn> columns() {
    List<ResultColumn> columns = new ArrayList<>();
    Iterables.concat(key, values).forEach(shown -> columns.add(shown.column()));
    if (periods != null) {
      columns.add(periods.from());
      Stream.ofNullable(periods.to()).forEach(columns::add);
    }
    marks.forEach(mark -> columns.add(mark.column()));
    Stream.ofNullable(tombstone).forEach(one -> columns.add(one.column()));
    columns.addAll(unjudged);
    return columns;
  }

  /** Whether every judged column equals a field of a source. */
  public boolean isPlainCopy() {
    return key.stream().allMatch(Shown::isCopy) && values.stream().allMatch(Shown::isCopy);
  }

  /** With only the values that need no run of the pipeline to be known, and no marks. */
  public TargetTable withCopiesOnly() {
    List<Shown> copies = values.stream().filter(Shown::isCopy).toList();
    List<ResultColumn> rest = new ArrayList<>(unjudged);
    values.stream().filter(one -> !one.isCopy()).forEach(one -> rest.add(one.column()));
    marks.forEach(mark -> rest.add(mark.column()));
    return new TargetTable(name, key, copies, periods, tombstone, List.of(), rest);
  }

  /** The rows, in no particular order. */
  public List<TargetRow> read(Connection connection) throws SQLException {
    return rows(name.read(connection));
  }

  public List<TargetRow> rows(ResultTable contents) {
    Map<String, Integer> places = new HashMap<>();
    contents.columns().forEach(column -> places.putIfAbsent(column.name(), places.size()));
    List<TargetRow> rows = new ArrayList<>(contents.rows().size());
    for (List<@Nullable Object> cells : contents.rows()) {
      rows.add(row(column -> cells.get(placeOf(column, places, contents))));
    }
    return rows;
  }

  private int placeOf(ResultColumn column, Map<String, Integer> places, ResultTable contents) {
    Integer place = places.get(column.name());
    if (place == null) {
      throw new InvalidInput(contents.lacks(name.toString(), column.label()));
    }
    return place;
  }

  private TargetRow row(Function<ResultColumn, @Nullable Object> cells) {
    List<@Nullable Object> marked = new ArrayList<>(marks.size());
    marks.forEach(mark -> marked.add(cells.apply(mark.column())));
    return new TargetRow(
        shown(key, cells),
        shown(values, cells),
        periods == null ? null : time(periods, cells.apply(periods.from())),
        periods == null || periods.to() == null ? null : time(periods, cells.apply(periods.to())),
        tombstone != null && tombstone.marks(cells.apply(tombstone.column())),
        marked);
  }

  private static List<@Nullable Object> shown(
      List<Shown> columns, Function<ResultColumn, @Nullable Object> cells) {
    List<@Nullable Object> row = new ArrayList<>(columns.size());
    columns.forEach(shown -> row.add(shown.cell(cells.apply(shown.column()))));
    return row;
  }

  private static @Nullable LocalDateTime time(Periods periods, @Nullable Object cell) {
    if (!(Kind.TIMESTAMP.cellIfAny(cell) instanceof LocalDateTime time)) {
      return null;
    }
    Validity validity = periods.validity();
    boolean fixed = time.equals(validity.openEnd()) || time.equals(validity.firstStart());
    return fixed ? time : periods.toUtc().apply(time);
  }
}
