package dev.varve.sql.internal.syntax.query;

import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.TimePoint;
import dev.varve.sql.internal.timetravel.ChangeInformation;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * A table, view, stream or common table expression in FROM: {@code name [CHANGES(...)] [AT(...) |
 * BEFORE(...)] [END(...)] [FOR period AS OF time]}. END occurs only with CHANGES; CHANGES may lack
 * AT, as it does in a dynamic table's refresh.
 */
public final class TableReference extends DialectNode {
  /** {@code FOR period AS OF time}. */
  public record AsOf(Name period, SqlNode time) {}

  private final ObjectName name;
  private final @Nullable ChangeInformation changes;
  private final @Nullable TimePoint at;
  private final @Nullable TimePoint end;
  private final @Nullable AsOf asOf;

  public TableReference(
      ObjectName name,
      @Nullable ChangeInformation changes,
      @Nullable TimePoint at,
      @Nullable TimePoint end,
      @Nullable AsOf asOf) {
    super(Positions.toCalcite(name.position()));
    this.name = name;
    this.changes = changes;
    this.at = at;
    this.end = end;
    this.asOf = asOf;
  }

  /** The table as it is now. */
  public static TableReference of(ObjectName name) {
    return new TableReference(name, null, null, null, null);
  }

  public ObjectName name() {
    return name;
  }

  public @Nullable ChangeInformation changes() {
    return changes;
  }

  public @Nullable TimePoint at() {
    return at;
  }

  public @Nullable TimePoint end() {
    return end;
  }

  public @Nullable AsOf asOf() {
    return asOf;
  }

  @Override
  public List<SqlNode> getOperandList() {
    List<SqlNode> operands = new ArrayList<>();
    if (at != null) {
      operands.add(at.value());
    }
    if (end != null) {
      operands.add(end.value());
    }
    if (asOf != null) {
      operands.add(asOf.time());
    }
    return operands;
  }

  @Override
  String label() {
    return "TABLE "
        + label(name)
        + (changes == null ? "" : " CHANGES " + changes)
        + (at == null ? "" : " " + at.edge() + " " + at.kind())
        + (end == null ? "" : " END " + end.kind())
        + (asOf == null ? "" : " FOR " + asOf.period().text());
  }
}
