package dev.varve.cli.internal.dbt;

import dev.varve.testkit.internal.table.CellText;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The clock and the answers of one recording. They are values that no project spells out, so a
 * literal that was made from one can be traced to it. The times lie at both ends of a day and in
 * different seasons, so that a formula which fits them all fits any.
 */
enum Sentinels {
  /** Queries get their real answers, from empty sources. */
  NONE(0, "2031-04-16T11:22:33.444555", "2010-04-16T11:22:33.444555"),
  EARLY(1, "2032-01-01T00:00:00.000001", "2011-01-01T00:00:00.000001"),
  LATE(2, "2033-07-31T23:59:59.999998", "2016-07-31T23:59:59.999998");

  private static final int FIRST_NUMBER = 700_001;

  /** Scales the numbers of rows, the numbers, and the distances between cells. */
  private final int factor;

  private final LocalDateTime clock;
  private final LocalDateTime past;

  Sentinels(int factor, String clock, String past) {
    this.factor = factor;
    this.clock = LocalDateTime.parse(clock);
    this.past = LocalDateTime.parse(past);
  }

  LocalDateTime clock() {
    return clock;
  }

  /**
   * An answer of the same types. Unless the real one is a single row, as an aggregate's is, the
   * number of rows differs between recordings too.
   *
   * @param first how many cells have been made up before, so that each is different
   */
  QueryAnswer replace(QueryAnswer real, int first) {
    if (this == NONE) {
      return real;
    }
    List<List<@Nullable String>> rows = new ArrayList<>();
    int serial = first;
    while (rows.size() < (real.rows().size() == 1 ? 1 : factor)) {
      List<@Nullable String> row = new ArrayList<>();
      for (QueryAnswer.Heading column : real.columns()) {
        row.add(cell(column, serial++));
      }
      rows.add(row);
    }
    return new QueryAnswer(real.columns(), rows);
  }

  /** Two cells differ by other amounts in each recording, so neither can pass for the other. */
  private String cell(QueryAnswer.Heading column, int serial) {
    LocalDateTime time = past.minusDays((long) serial * factor);
    return switch (column.type()) {
      case "FIXED", "REAL" ->
          BigDecimal.valueOf((FIRST_NUMBER + 1000L * serial) * factor * 10 + 1, column.scale())
              .toPlainString();
      case "BOOLEAN" -> String.valueOf(this == EARLY);
      case "DATE" -> time.toLocalDate().toString();
      case "TIME" -> time.toLocalTime().toString();
      default -> CellText.text(time);
    };
  }
}
