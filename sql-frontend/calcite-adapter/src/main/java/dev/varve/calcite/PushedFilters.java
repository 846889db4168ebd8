package dev.varve.calcite;

import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * The filters of a scan that Varve takes over, as a WHERE clause with parameters.
 *
 * <p>Only those are taken that keep exactly the rows that Calcite would: null tests, comparisons of
 * a number, date or timestamp with a literal, equality of text, and AND and OR of these. Calcite
 * sees a timestamp cut to milliseconds, so its literal stands for a whole millisecond here.
 */
final class PushedFilters {
  private static final Set<SqlKind> COMPARISONS =
      EnumSet.of(
          SqlKind.EQUALS,
          SqlKind.NOT_EQUALS,
          SqlKind.LESS_THAN,
          SqlKind.LESS_THAN_OR_EQUAL,
          SqlKind.GREATER_THAN,
          SqlKind.GREATER_THAN_OR_EQUAL);

  private final List<Field> fields;
  private final RexBuilder builder;
  private final List<String> conditions = new ArrayList<>();
  private final List<Value> parameters = new ArrayList<>();

  PushedFilters(List<Field> fields, RexBuilder builder) {
    this.fields = fields;
    this.builder = builder;
  }

  /** Always quoted, since a bare name might be read as a function. */
  static String column(Field field) {
    return '"' + field.name().replace("\"", "\"\"") + '"';
  }

  /** Takes the filter if it can, and says whether it did. */
  boolean take(RexNode filter) {
    int before = parameters.size();
    String condition = translate(RexUtil.expandSearch(builder, null, filter));
    if (condition == null) {
      parameters.subList(before, parameters.size()).clear();
      return false;
    }
    conditions.add(condition);
    return true;
  }

  String whereClause() {
    return conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
  }

  List<Value> parameters() {
    return parameters;
  }

  private @Nullable String translate(RexNode node) {
    if (!(node instanceof RexCall call)) {
      return null;
    }
    SqlKind kind = call.getKind();
    List<RexNode> operands = call.getOperands();
    if (kind == SqlKind.AND || kind == SqlKind.OR) {
      StringJoiner joined = new StringJoiner(" " + kind.name() + " ", "(", ")");
      for (RexNode operand : operands) {
        String part = translate(operand);
        if (part == null) {
          return null;
        }
        joined.add(part);
      }
      return joined.toString();
    }
    if (kind == SqlKind.IS_NULL || kind == SqlKind.IS_NOT_NULL) {
      Field field = field(operands.get(0));
      return field == null ? null : column(field) + " " + call.getOperator().getName();
    }
    if (!COMPARISONS.contains(kind)) {
      return null;
    }
    return operands.get(0) instanceof RexLiteral
        ? comparison(operands.get(1), kind.reverse(), operands.get(0))
        : comparison(operands.get(0), kind, operands.get(1));
  }

  private @Nullable Field field(RexNode node) {
    // Calcite takes any cast of text without a declared length for lossless, even one that cuts.
    boolean cuts =
        SqlTypeUtil.isCharacter(node.getType())
            && node.getType().getPrecision() != RelDataType.PRECISION_NOT_SPECIFIED;
    RexNode bare =
        !cuts && RexUtil.isLosslessCast(node) ? ((RexCall) node).getOperands().get(0) : node;
    return bare instanceof RexInputRef reference
            && bare.getType().getFamily().equals(node.getType().getFamily())
        ? fields.get(reference.getIndex())
        : null;
  }

  private @Nullable String comparison(RexNode left, SqlKind kind, RexNode right) {
    Field field = field(left);
    if (field == null || !(right instanceof RexLiteral literal) || literal.isNull()) {
      return null;
    }
    SqlTypeName type = literal.getType().getSqlTypeName();
    if (field.type().isTimestamp() && type == SqlTypeName.TIMESTAMP) {
      return withinMillisecond(field, kind, Instant.ofEpochMilli(valueOf(literal, Long.class)));
    }
    if (field.type().kind() == SqlType.Kind.DATE && type == SqlTypeName.DATE) {
      return compare(field, kind, LocalDate.ofEpochDay(valueOf(literal, Integer.class)));
    }
    if (field.type().kind() == SqlType.Kind.NUMBER && SqlTypeName.EXACT_TYPES.contains(type)) {
      return compare(field, kind, valueOf(literal, BigDecimal.class));
    }
    // Calcite orders text by UTF-16 unit, and pads a CHAR with spaces.
    boolean isText =
        field.type().kind() == SqlType.Kind.VARCHAR && SqlTypeName.CHAR_TYPES.contains(type);
    return (isText && kind == SqlKind.EQUALS && !valueOf(literal, String.class).endsWith(" "))
        ? compare(field, kind, valueOf(literal, String.class))
        : null;
  }

  private static <T> T valueOf(RexLiteral literal, Class<T> type) {
    return Objects.requireNonNull(literal.getValueAs(type));
  }

  private String withinMillisecond(Field field, SqlKind kind, Instant start) {
    LocalDateTime first = LocalDateTime.ofInstant(start, ZoneOffset.UTC);
    LocalDateTime past = LocalDateTime.ofInstant(start.plusMillis(1), ZoneOffset.UTC);
    return switch (kind) {
      case LESS_THAN, GREATER_THAN_OR_EQUAL -> compare(field, kind, first);
      case LESS_THAN_OR_EQUAL -> compare(field, SqlKind.LESS_THAN, past);
      case GREATER_THAN -> compare(field, SqlKind.GREATER_THAN_OR_EQUAL, past);
      default ->
          (kind == SqlKind.EQUALS ? "(" : "NOT (")
              + compare(field, SqlKind.GREATER_THAN_OR_EQUAL, first)
              + " AND "
              + compare(field, SqlKind.LESS_THAN, past)
              + ")";
    };
  }

  private String compare(Field field, SqlKind kind, Object value) {
    parameters.add(Value.of(value).widened());
    return column(field) + " " + kind.sql + " ?";
  }
}
