package dev.varve.sql.internal.operator;

import static dev.varve.engine.internal.column.Column.NO_ROW;

import com.google.common.collect.Iterators;
import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.order.TieBreaks;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes columns. Each is evaluated only when read, and only for the rows that are read, so a
 * value that a later filter or LIMIT drops can neither cost time nor fail.
 */
public final class Project extends Transform {
  private final List<Expression> expressions;
  private final boolean repeatable;

  private Project(Operator input, List<Expression> expressions, boolean repeatable) {
    super(input);
    this.expressions = expressions;
    this.repeatable = repeatable;
  }

  public static Project of(Operator input, List<Expression> expressions) {
    return new Project(input, expressions, true);
  }

  /** For expressions such as a sequence's next value, which must be evaluated once for each row. */
  public static Project eager(Operator input, List<Expression> expressions) {
    return new Project(input, expressions, false);
  }

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    return over(input.stream(run, toInput(wanted), demand), demand, run);
  }

  @Override
  public Iterator<RowBatch> range(Execution run, int from, int to) {
    return repeatable
        ? over(input.range(run, from, to), Demand.SOME, run)
        : super.range(run, from, to);
  }

  private Iterator<RowBatch> over(Iterator<RowBatch> batches, Demand demand, Execution run) {
    return repeatable
        ? Iterators.transform(batches, rows -> new Computed(rows, run))
        : BatchStreams.map(BatchStreams.split(batches, demand, run), run, this::drawn);
  }

  /**
   * Which row draws which number is left open, except among generated rows, which are all alike.
   */
  private RowBatch drawn(RowBatch rows, Execution run) {
    return input instanceof Generated
        ? new Computed(rows, run).materialize()
        : TieBreaks.arrange(new Computed(TieBreaks.arrange(rows, run), run).materialize(), run);
  }

  /** For a reader that asks for each cell at most once, and so needs nothing evaluated ahead. */
  public RowBatch runLazily(Execution run) {
    return new Computed(input.run(run), run);
  }

  /** A row's number from SEQ4 or a seeded RANDOM depends on the rows before it, so all are read. */
  @Override
  protected int inputColumn(int column) {
    return repeatable ? RuntimeFilter.columnOf(expressions.get(column)) : RuntimeFilter.NO_COLUMN;
  }

  @Override
  public String describe() {
    return "Project " + Expression.list(expressions);
  }

  private final class Computed extends RowBatch {
    private final RowBatch source;
    private final Execution run;

    /** The last pick. Its columns are asked for one by one, and share the input's. */
    private @Nullable Pick last;

    Computed(RowBatch source, Execution run) {
      super(source.size(), expressions.size());
      this.source = source;
      this.run = run;
    }

    @Override
    protected Column load(int index) {
      return expressions.get(index).evaluate(source, run);
    }

    @Override
    protected Column load(int index, int[] rows) {
      Expression expression = expressions.get(index);
      if (last == null || last.rows != rows) {
        if (expression instanceof ColumnRef column) {
          return source.column(column.index(), rows);
        }
        last = new Pick(source, rows);
      }
      return last.evaluate(expression, run);
    }
  }

  /** Some rows of the input, apart from the null rows that an outer join puts among them. */
  private static final class Pick {
    private final int[] rows;
    private final RowBatch real;
    private final int @Nullable [] padding;

    Pick(RowBatch source, int[] rows) {
      this.rows = rows;
      if (!Ints.contains(rows, NO_ROW)) {
        real = source.pick(rows);
        padding = null;
        return;
      }
      RowNumbers present = new RowNumbers();
      padding = new int[rows.length];
      for (int i = 0; i < rows.length; i++) {
        padding[i] = rows[i] == NO_ROW ? NO_ROW : present.size();
        if (rows[i] != NO_ROW) {
          present.add(rows[i]);
        }
      }
      real = source.pick(present.toArray());
    }

    Column evaluate(Expression expression, Execution run) {
      Column cells = expression.evaluate(real, run);
      return padding == null ? cells : cells.pick(padding);
    }
  }
}
