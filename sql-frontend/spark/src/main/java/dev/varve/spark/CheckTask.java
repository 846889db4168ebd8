package dev.varve.spark;

import com.google.common.collect.AbstractIterator;
import dev.varve.engine.PeriodCheck;
import dev.varve.engine.PeriodCheck.Finding;
import dev.varve.engine.PeriodCheck.Problem;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * Gives the engine's {@link PeriodCheck} sorted rows of a key, a start and an end. It writes the
 * same columns for each finding, and then its problem and detail.
 */
record CheckTask(List<StructField> keys, TimeScale scale, boolean gapsAllowed)
    implements MapPartitionsFunction<Row, Row> {
  @Override
  public Iterator<Row> call(Iterator<Row> rows) {
    PeriodCheck<Object> check =
        new PeriodCheck<>(CheckTask::compare, this::print, UnaryOperator.identity());
    return new AbstractIterator<>() {
      private @Nullable Cells key;
      private PeriodCheck<Object>.Sweep sweep = check.sweep();

      @Override
      protected @Nullable Row computeNext() {
        while (rows.hasNext()) {
          Row row = rows.next();
          if (key == null || !key.areIn(row, 0)) {
            key = Cells.of(keys, row, 0);
            sweep = check.sweep();
          }
          Object from = row.get(keys.size());
          Object to = row.get(keys.size() + 1);
          Optional<Finding<Object>> finding =
              check.alone(key.countNulls() > 0, from, to).or(() -> sweep.next(from, to));
          if (finding.isPresent() && !(gapsAllowed && finding.get().problem() == Problem.GAP)) {
            return rowOf(key, finding.get());
          }
        }
        return endOfData();
      }
    };
  }

  private Row rowOf(Cells key, Finding<Object> finding) {
    int width = keys.size();
    @Nullable Object[] cells = new Object[width + 4];
    key.copyTo(cells, 0);
    cells[width] = finding.from();
    cells[width + 1] = finding.to();
    cells[width + 2] = finding.problem().name();
    cells[width + 3] = finding.detail();
    return RowFactory.create(cells);
  }

  private String print(Object time) {
    return switch (scale) {
      case DATE -> LocalDate.ofEpochDay((Integer) time).toString();
      case TIMESTAMP -> scale.instant(time).toString();
      case TIMESTAMP_NTZ, WHOLE_NUMBER -> time.toString();
    };
  }

  @SuppressWarnings("unchecked") // Both come from columns of one type, which is a time or a number.
  private static int compare(Object time, Object other) {
    return ((Comparable<Object>) time).compareTo(other);
  }
}
