package dev.varve.differential;

import java.util.List;
import java.util.function.Function;

/** Random expressions over some columns, in the SQL that Snowflake and H2 read alike. */
final class RandomExpressions {
  enum Kind {
    NUMBER,
    TEXT,
    DATE
  }

  record Column(String name, Kind kind) {}

  private final Dice dice;
  private final List<Column> columns;
  private final RandomQueries subqueries;

  RandomExpressions(Dice dice, List<Column> columns, RandomQueries subqueries) {
    this.dice = dice;
    this.columns = columns;
    this.subqueries = subqueries;
  }

  static String literal(Kind kind, Dice dice) {
    return switch (kind) {
      case NUMBER -> String.valueOf(dice.below(12));
      case TEXT -> dice.oneOf("''", "'a'", "'a '", "'A'", "'ab'", "'b'", "'é'", "'年'");
      case DATE -> "DATE '2026-01-%02d'".formatted(1 + dice.below(12));
    };
  }

  Kind anyKind() {
    return dice.oneOf(List.of(Kind.NUMBER, Kind.NUMBER, Kind.NUMBER, Kind.TEXT, Kind.DATE));
  }

  String column(Kind kind) {
    List<Column> fitting = columns.stream().filter(column -> column.kind() == kind).toList();
    return fitting.isEmpty() ? literal(kind, dice) : dice.oneOf(fitting).name();
  }

  String value(Kind kind, int depth) {
    if (depth == 0 || dice.oneIn(2)) {
      return dice.oneIn(5) ? literal(kind, dice) : column(kind);
    }
    String a = value(kind, depth - 1);
    String b = value(kind, depth - 1);
    return switch (dice.below(7)) {
      case 0 -> "COALESCE(%s, %s)".formatted(a, b);
      case 1 -> "NULLIF(%s, %s)".formatted(a, b);
      case 2 -> "CASE WHEN %s THEN %s ELSE %s END".formatted(condition(depth - 1), a, b);
      case 3 -> "CASE WHEN %s THEN %s END".formatted(condition(depth - 1), a);
      case 4 -> subqueries.hasRoom() ? "(" + subqueries.scalar(kind, columns) + ")" : a;
      default ->
          switch (kind) {
            case NUMBER -> "(%s %s %s)".formatted(a, dice.oneOf("+", "-", "*"), b);
            case TEXT -> "(%s || %s)".formatted(a, b);
            case DATE -> "GREATEST(%s, %s)".formatted(a, b);
          };
    };
  }

  String condition(int depth) {
    Kind kind = anyKind();
    Function<Integer, String> value = less -> value(kind, Math.max(0, depth - less));
    String not = dice.oneOf("", "NOT ");
    return switch (dice.below(depth == 0 ? 8 : 14)) {
      case 0 -> "%s IS %sNULL".formatted(column(kind), not);
      case 1 -> "%s IS %sDISTINCT FROM %s".formatted(value.apply(1), not, value.apply(1));
      case 2 ->
          "%s %sBETWEEN %s AND %s".formatted(column(kind), not, value.apply(2), value.apply(2));
      case 3 ->
          "%s %sIN (%s)"
              .formatted(
                  column(kind),
                  not,
                  dice.some(4, ", ", () -> dice.oneIn(8) ? "NULL" : literal(kind, dice)));
      case 4 -> "%s = %s".formatted(column(kind), literal(kind, dice));
      case 5, 6, 7 -> "%s %s %s".formatted(value.apply(1), comparison(), value.apply(1));
      case 8 -> "(%s AND %s)".formatted(condition(depth - 1), condition(depth - 1));
      case 9, 10 -> "(%s OR %s)".formatted(condition(depth - 1), condition(depth - 1));
      case 11 -> "NOT (%s)".formatted(condition(depth - 1));
      default -> subqueries.hasRoom() ? subqueryCondition(kind, not) : condition(0);
    };
  }

  private String subqueryCondition(Kind kind, String not) {
    String rows = subqueries.column(kind, columns);
    return switch (dice.below(3)) {
      case 0 -> "%sEXISTS (%s)".formatted(not, rows);
      case 1 -> "%s %sIN (%s)".formatted(column(kind), not, rows);
      default ->
          "%s %s %s (%s)".formatted(column(kind), comparison(), dice.oneOf("ANY", "ALL"), rows);
    };
  }

  /**
   * A condition that ties these columns to others, mostly in a form that can be hashed or searched.
   */
  String link(RandomExpressions other) {
    Kind kind = anyKind();
    String own = column(kind);
    String theirs = other.column(kind);
    String end = other.column(kind);
    return switch (dice.below(9)) {
      case 0 -> "%s IS NOT DISTINCT FROM %s".formatted(own, theirs);
      case 1 -> "(%s = %s OR (%s IS NULL AND %s IS NULL))".formatted(own, theirs, theirs, own);
      case 2 -> "%s %s %s".formatted(theirs, comparison(), own);
      case 3 -> "%s <= %s AND (%s < %s OR %s IS NULL)".formatted(theirs, own, own, end, end);
      case 4 ->
          "%s BETWEEN %s AND COALESCE(%s, %s)".formatted(own, theirs, end, literal(kind, dice));
      case 5 -> "(%s IS NULL OR %s %s %s)".formatted(own, own, comparison(), theirs);
      default -> "%s = %s".formatted(own, theirs);
    };
  }

  String aggregate(Kind kind) {
    String value = value(kind, 0);
    if (kind != Kind.NUMBER || dice.oneIn(3)) {
      return "%s(%s)".formatted(dice.oneOf("MIN", "MAX"), value);
    }
    return dice.oneOf(
        "COUNT(*)",
        "COUNT(%s)".formatted(column(anyKind())),
        "COUNT(DISTINCT %s)".formatted(column(anyKind())),
        "SUM(%s)".formatted(value),
        "SUM(DISTINCT %s)".formatted(value));
  }

  /** A window call. One that depends on the order of ties also sorts by {@code tieBreak}. */
  String window(Kind kind, String tieBreak) {
    String partition =
        dice.oneIn(3) ? "" : "PARTITION BY " + dice.some(2, ", ", () -> column(anyKind()));
    String over =
        "OVER (%s ORDER BY %s"
            .formatted(partition, dice.some(2, ", ", () -> sortKey(column(anyKind()))));
    String total = over + ", " + tieBreak;
    String value = column(kind);
    String nulls = dice.oneOf("", "IGNORE NULLS");
    String function = kind == Kind.NUMBER ? dice.oneOf("SUM", "COUNT", "MIN") : "MAX";
    return switch (dice.below(kind == Kind.NUMBER ? 11 : 8)) {
      case 0 -> "%s(%s) %s %s)".formatted(dice.oneOf("LEAD", "LAG"), value, nulls, total);
      case 1 ->
          "%s(%s, %d, %s) %s)"
              .formatted(
                  dice.oneOf("LEAD", "LAG"), value, dice.below(3), literal(kind, dice), total);
      case 2 ->
          "%s(%s) %s %s ROWS %s)"
              .formatted(dice.oneOf("FIRST_VALUE", "LAST_VALUE"), value, nulls, total, frame());
      case 3 ->
          "NTH_VALUE(%s, 2) %s %s %s ROWS %s)"
              .formatted(value, dice.oneOf("", "FROM LAST"), nulls, total, frame());
      case 4 -> "%s(%s) %s ROWS %s)".formatted(function, value, total, frame());
      case 5 -> "%s(%s) %s)".formatted(function, value, over);
      case 6 -> "%s(%s) OVER (%s)".formatted(function, value, partition);
      case 7 ->
          "%s(%s) OVER (%s ORDER BY %s RANGE %s)"
              .formatted(function, value, partition, sortKey(column(Kind.NUMBER)), frame());
      case 8 -> "%s() %s)".formatted(dice.oneOf("RANK", "DENSE_RANK"), over);
      case 9 -> "ROW_NUMBER() %s)".formatted(total);
      default -> "NTILE(3) %s)".formatted(total);
    };
  }

  String sortKey(String value) {
    return value + dice.oneOf("", " DESC") + dice.oneOf("", "", " NULLS FIRST", " NULLS LAST");
  }

  private String frame() {
    return "BETWEEN "
        + dice.oneOf(
            "UNBOUNDED PRECEDING AND CURRENT ROW",
            "UNBOUNDED PRECEDING AND 1 PRECEDING",
            "UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING",
            "2 PRECEDING AND CURRENT ROW",
            "3 PRECEDING AND 2 PRECEDING",
            "1 PRECEDING AND 2 FOLLOWING",
            "CURRENT ROW AND UNBOUNDED FOLLOWING",
            "1 FOLLOWING AND UNBOUNDED FOLLOWING");
  }

  private String comparison() {
    return dice.oneOf("=", "<>", "<", "<=", ">", ">=");
  }
}
