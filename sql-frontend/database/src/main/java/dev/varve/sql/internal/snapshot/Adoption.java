package dev.varve.sql.internal.snapshot;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.SNAPSHOT_REFUSED;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.snapshot.SnapshotRun;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.snapshot.sheet.CommonKeys;
import dev.varve.sql.internal.snapshot.sheet.Periods;
import dev.varve.sql.internal.snapshot.sheet.Sheet;
import dev.varve.sql.internal.snapshot.sheet.TypedColumn;
import dev.varve.sql.internal.syntax.statement.Snapshot;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Loss;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * ADOPT: the time before a seam comes from another snapshot, and the time after it stays.
 *
 * <pre>
 * old    [ a ) [ b ...........|....... >
 * own             [ b ........|.. ) [ c >
 * result [ a ) [ b ...........|.. ) [ c >     equal versions are joined across the seam
 * </pre>
 */
final class Adoption {
  private final SnapshotTable table;
  private final SnapshotOptions options;
  private final Formats formats;
  private final Sheet old;
  private final Sheet own;
  private final Periods.Cut oldCut;
  private final Periods.Cut ownCut;
  private final CommonKeys keys;

  /** The data columns that both snapshots had. */
  private final List<String> shared;

  private Adoption(
      SnapshotTable table, StoredHistory source, SqlNode time, StatementContext context) {
    this.table = table;
    options = table.options();
    formats = context.settings();
    List<String> data =
        source.sheet().names().stream()
            .filter(column -> !source.metaColumns().containsValue(column))
            .toList();
    shared = data.stream().filter(table.read()::has).toList();
    data.stream()
        .filter(options::isMeta)
        .findFirst()
        .ifPresent(
            column -> {
              throw INVALID_DEFINITION.error(
                  "The old snapshot has a data column %s, which is a meta column here.", column);
            });
    table.accommodate(source.sheet().only(data).fields());
    own = table.read();
    Sheet offered = translate(source, data);
    requireKey(offered);
    offered.names().forEach(column -> requireExact(offered.get(column), column));
    old = offered.as(own.fields(), formats);
    oldCut = table.cutAt(old, time, context);
    ownCut = table.cutAt(own, time, context);
    requireExact(TypedColumn.repeat(ownCut.time(), 1), name(Meta.DBT_VALID_FROM));
    requireExact(TypedColumn.repeat(ownCut.time(), 1), name(Meta.DBT_VALID_TO));
    keys = CommonKeys.of(options.key(), old, own, table.context());
  }

  static Output run(Snapshot.Adopt statement, StatementContext context) {
    SnapshotTable table = SnapshotTable.lockFilled(statement.name(), context);
    if (context.names().relation(statement.old()).id() == table.writer().table().id()) {
      throw INVALID_ARGUMENT
          .error("A snapshot cannot adopt itself.")
          .at(statement.old().position());
    }
    return new Adoption(
            table, StoredHistory.ofSnapshot(statement.old(), context), statement.time(), context)
        .run();
  }

  /**
   * The old rows under this snapshot's meta names. Without tombstones here, the old ones are gaps.
   */
  private Sheet translate(StoredHistory source, List<String> data) {
    Sheet rows = source.sheet().only(data);
    for (Meta meta : options.metas()) {

      TypedColumn values =
          meta == Meta.DBT_VALID_TO
              ? new TypedColumn(source.periods().type(), source.periods().ends())
              : meta == Meta.DBT_IS_DELETED ? marks(source) : source.meta(meta).orElseThrow();
      rows = rows.with(options.nameOf(meta), values);
    }
    return rows.pick(
        IntStream.range(0, rows.size())
            .filter(row -> options.hasTombstones() || !source.isTombstone(row))
            .toArray());
  }

  private void requireKey(Sheet offered) {
    try {
      options.key().forEach(part -> part.over(offered, table.context()));
    } catch (SqlError e) {
      throw e.inside("the old snapshot");
    }
  }

  private void requireExact(TypedColumn values, String column) {
    SqlType type = own.get(column).type();
    Optional<Loss> loss =
        options.isMeta(column)
            ? values.firstMovedBy(type, formats)
            : values.firstLoss(type, formats);
    if (loss.isPresent()) {
      throw SNAPSHOT_REFUSED.error(
          "Column %s cannot keep a value exactly, so nothing was adopted: %s. Widen it with ALTER SNAPSHOT ... ALTER COLUMN.",
          column, loss.get());
    }
  }

  private Output run() {
    Map<Integer, Integer> joined = joinedRows();
    Set<Integer> absorbed = Set.copyOf(joined.values());
    int[] dropped = ownCut.rowsThat(row -> ownCut.startsBefore(row) && !ownCut.endsAfter(row));
    int[] extended = ownCut.rowsThat(joined::containsKey);
    int[] moved =
        ownCut.rowsThat(
            row -> ownCut.startsBefore(row) && ownCut.endsAfter(row) && !joined.containsKey(row));
    int[] whole = oldCut.rowsThat(row -> oldCut.startsBefore(row) && oldCut.endsBefore(row));
    int[] cut =
        oldCut.rowsThat(
            row -> oldCut.startsBefore(row) && !oldCut.endsBefore(row) && !absorbed.contains(row));

    Sheet partners =
        old.pick(Arrays.stream(extended).map(row -> requireNonNull(joined.get(row))).toArray());
    Sheet extendedRows = own.pick(extended);
    for (String column : own.names()) {
      boolean fromOld =
          options.isMeta(column)
              ? !column.equals(name(Meta.DBT_VALID_TO))
              : isOnlyOld(column, extendedRows);
      extendedRows = fromOld ? extendedRows.with(column, partners.get(column)) : extendedRows;
    }
    RowBatch replacements =
        RowBatch.concat(
            own.fields().size(),
            Stream.of(extendedRows, startingAtSeam(moved))
                .map(rows -> rows.as(own.fields(), formats).rows())
                .toList());
    Sheet cutRows =
        old.pick(cut).with(name(Meta.DBT_VALID_TO), TypedColumn.repeat(oldCut.time(), cut.length));
    table.write(
        own,
        dropped,
        Ints.concat(extended, moved),
        new Sheet(own.fields(), replacements),
        List.of(old.pick(whole), cutRows));
    checkIdsDiffer();
    return Output.status(
        "Snapshot %s: %s row(s) adopted, %s joined at the seam."
            .formatted(table.name().last(), whole.length + cut.length, extended.length));
  }

  private static TypedColumn marks(StoredHistory source) {
    Object[] marks =
        IntStream.range(0, source.sheet().size())
            .mapToObj(row -> source.isTombstone(row) ? Meta.DELETED : Meta.LIVE)
            .toArray();
    return new TypedColumn(SqlType.VARCHAR, Column.of(marks));
  }

  private boolean isOnlyOld(String column, Sheet rows) {
    Column cells = rows.get(column).cells();
    return !shared.contains(column) && IntStream.range(0, rows.size()).allMatch(cells::isNull);
  }

  /** For each own row that holds at the seam, the equal old row that held just before it. */
  private Map<Integer, Integer> joinedRows() {
    Map<Object, Integer> oldAtSeam = new HashMap<>();
    for (int row : oldCut.rowsThat(row -> oldCut.startsBefore(row) && !oldCut.endsBefore(row))) {
      oldAtSeam.put(keys.left().get(row).parts(), row);
    }
    List<String> compared = new ArrayList<>(options.checkedAmong(shared));
    compared.retainAll(shared);
    if (options.hasTombstones()) {
      compared.add(name(Meta.DBT_IS_DELETED));
    }
    SnapshotRun.Check check = old.differences(own, compared, formats);
    Map<Integer, Integer> joined = new HashMap<>();
    for (int row : ownCut.rowsThat(row -> !ownCut.startsAfter(row) && ownCut.endsAfter(row))) {
      Integer partner = oldAtSeam.get(keys.right().get(row).parts());
      if (partner != null && !check.differs(partner, row)) {
        joined.put(row, partner);
      }
    }
    return joined;
  }

  /** Own rows with their starts moved up to the seam, and the ids that go with those starts. */
  private Sheet startingAtSeam(int[] rows) {
    TypedColumn starts =
        TypedColumn.repeat(
            ownCut.time().castTo(table.column(Meta.DBT_VALID_FROM).type(), formats), rows.length);
    IntFunction<@Nullable String> texts = starts.texts(formats);
    Object[] ids =
        IntStream.range(0, rows.length)
            .mapToObj(i -> keys.right().get(rows[i]).idAt(texts.apply(i)))
            .toArray();
    return own.pick(rows)
        .with(name(Meta.DBT_VALID_FROM), starts)
        .with(name(Meta.DBT_UPDATED_AT), starts)
        .with(name(Meta.DBT_SCD_ID), new TypedColumn(SqlType.varchar(32), Column.of(ids)));
  }

  private void checkIdsDiffer() {
    Column ids = table.read().get(name(Meta.DBT_SCD_ID)).cells();
    Set<Object> seen = new HashSet<>();
    for (int row = 0; row < ids.size(); row++) {
      Object id = ids.get(row);
      if (id != null && !seen.add(id)) {
        throw SNAPSHOT_REFUSED.error(
            "Two rows would have the %s '%s', so nothing was adopted. CHECK HISTORY on both snapshots finds repeated ids.",
            name(Meta.DBT_SCD_ID), id);
      }
    }
  }

  private String name(Meta meta) {
    return options.nameOf(meta);
  }
}
