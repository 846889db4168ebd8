package dev.varve.cli.internal.history;

import com.google.common.primitives.Ints;
import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.timeline.Instants;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.history.ObservationRows;
import dev.varve.engine.internal.history.ObservationRows.TieBreaks;
import dev.varve.sql.internal.display.DisplayText;
import dev.varve.sql.internal.file.read.FileRows;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One file's rows as observations: what each says of which key and when, and where it says so. */
record FileObservations(String file, List<String> names, ColumnRoles columns, FileRows read) {
  RowBatch rows() {
    return read.rows();
  }

  String place(int row) {
    return file + ", line " + read.lines().narrow(row);
  }

  void requireKeys() {
    for (int key : columns.keys) {
      Column cells = rows().column(key);
      for (int row = 0; row < cells.size(); row++) {
        if (cells.isNull(row)) {
          throw new BadInput("%s: The key %s is empty.", place(row), names.get(key));
        }
      }
    }
  }

  ObservationRows asFeed() {
    Optional<TieBreaks> tieBreaks =
        columns.tieBreak.map(c -> new TieBreaks(rows().column(c), columns.type(c)::compare));
    return new ObservationRows(tableRows(), instants(), deletions(), tieBreaks.orElse(null));
  }

  /** A row that is marked as deleted counts as missing. */
  RowBatch asSnapshot() {
    BitSet present = deletions();
    present.flip(0, rows().size());
    return tableRows().pick(present.stream().toArray());
  }

  /** The shown columns, and then a period that is yet to be worked out. */
  private RowBatch tableRows() {
    Column unset = Column.nulls(rows().size());
    return rows()
        .project(Ints.toArray(columns.shown))
        .beside(RowBatch.of(rows().size(), unset, unset));
  }

  /** For each row, the first of its times that is not empty. */
  Column instants() {
    List<Column> times = columns.times.stream().map(rows()::column).toList();
    ColumnBuilder instants = new ColumnBuilder(rows().size());
    for (int row = 0; row < rows().size(); row++) {
      instants.addNarrow(instant(times, row));
    }
    return instants.build();
  }

  private long instant(List<Column> times, int row) {
    for (Column time : times) {
      if (time.wide(row) != null) {
        throw new BadInput(
            "%s: The time is finer than a microsecond, which a history cannot hold.", place(row));
      }
      if (!time.isNull(row)) {
        return time.narrow(row);
      }
    }
    throw new BadInput(
        "%s: The row has no time in %s. --time may list a further column to fall back on.",
        place(row), String.join(" or ", columns.times.stream().map(names::get).toList()));
  }

  private BitSet deletions() {
    BitSet deletions = new BitSet();
    if (columns.deleted.isEmpty()) {
      return deletions;
    }
    DeletionMark mark = columns.deletionMark.orElseThrow();
    SqlType type = columns.type(columns.deleted.get());
    Column cells = rows().column(columns.deleted.get());
    for (int row = 0; row < cells.size(); row++) {
      Object cell = cells.get(row);
      Object value = type.value(cell);
      String text = value == null ? null : value.toString();
      if (cell != null && mark.values().isEmpty() && standsForNever(type, cell)) {
        throw new BadInput(
            "%s: %s in %s looks like a stand-in for no deletion. Name it with --null-if, as the file spells it.",
            place(row), Value.of(value), mark.column());
      }
      Boolean deleted = mark.isDeletion(type, text).orElse(null);
      if (deleted == null) {
        throw new BadInput(
            "%s: Does %s mark a deletion? Name the values that do, as in --deleted %s=VALUE.",
            place(row), DisplayText.printable(Value.of(value).toString()), mark.column());
      }
      deletions.set(row, deleted);
    }
    return deletions;
  }

  private static boolean standsForNever(SqlType type, Object cell) {
    if (!type.isTemporal()) {
      return false;
    }
    LocalDateTime time = Instants.of(type, cell);
    return Instants.isFarOff(time) || time.getYear() <= LocalDate.EPOCH.getYear();
  }

  /** The rows of a key. */
  IntStream find(List<@Nullable Object> key) {
    RowBatch keys = rows().project(Ints.toArray(columns.keys));
    return IntStream.range(0, keys.size()).filter(row -> keys.row(row).equals(key));
  }
}
