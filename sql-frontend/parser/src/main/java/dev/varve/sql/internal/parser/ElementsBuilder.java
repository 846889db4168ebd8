package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.syntax.statement.ColumnDefinition;
import dev.varve.sql.internal.syntax.statement.Constraint;
import dev.varve.sql.internal.syntax.statement.TableElements;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects a table's columns, constraints and period as the grammar meets them. */
final class ElementsBuilder {
  final List<ColumnDefinition> columns = new ArrayList<>();
  final List<Constraint> constraints = new ArrayList<>();
  private TableElements.@Nullable Period period;

  void period(TableElements.Period declared) {
    if (period != null) {
      throw ErrorCode.INVALID_DEFINITION
          .error("A table has at most one PERIOD.")
          .at(declared.name().position());
    }
    period = declared;
  }

  TableElements build() {
    return new TableElements(List.copyOf(columns), List.copyOf(constraints), period);
  }
}
