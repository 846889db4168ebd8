package dev.varve.cli;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.Rows;
import dev.varve.sql.internal.display.DisplayText;
import dev.varve.sql.internal.file.read.FileRows;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One file's rows as observations: what each says of which key and when, and where it says so. */
record Observations(String file, List<String> names, HistoryColumns columns, FileRows read) {
  Rows rows() {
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

  BitSet deletions(DeletionMark mark, int column, SqlType type) {
    Column cells = rows().column(column);
    BitSet deletions = new BitSet();
    for (int row = 0; row < cells.size(); row++) {
      Object value = type.value(cells.get(row));
      String text = value == null ? null : value.toString();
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

  /** The rows of a key. */
  IntStream find(List<@Nullable Object> key) {
    Rows keys = rows().project(columns.keys.stream().mapToInt(column -> column).toArray());
    return IntStream.range(0, keys.size()).filter(row -> keys.row(row).equals(key));
  }
}
