package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.syntax.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What stands in the parentheses of a table's definition. */
public record TableElements(
    List<ColumnDefinition> columns, List<Constraint> constraints, @Nullable Period period) {
  public static final TableElements NONE = new TableElements(List.of(), List.of(), null);

  /** {@code PERIOD FOR name (from, to)}. */
  public record Period(Name name, Name from, Name to) {}
}
