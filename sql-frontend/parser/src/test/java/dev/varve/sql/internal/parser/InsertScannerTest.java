package dev.varve.sql.internal.parser;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.TypeCast;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.LiteralRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InsertScannerTest {
  private static final List<String> LITERALS =
      List.of(
          "1",
          "-7",
          "- 7",
          "007",
          "999999999999999999",
          "-9223372036854775808",
          "1.50",
          ".5",
          "5.",
          "1e3",
          "-1E-2",
          "'a'",
          "''",
          "'it''s \\n'",
          "$$a\\$$",
          "null",
          "TRUE",
          "false",
          "date '2026-01-01'",
          "'10:00' :: time",
          "NULL::DATE",
          "?",
          "/* a */\n 2");
  private static final List<String> OTHERS =
      List.of(
          "1 + 1",
          "-1::DATE",
          "a",
          "DEFAULT",
          "1e99",
          "'a'::VARCHAR(1)",
          "'a'::TIMESTAMP WITH TIME ZONE",
          "(1)",
          "X'00'",
          "- -1",
          "",
          "'a' 'b'",
          "date");

  @Test
  void agreesWithTheGrammarOrGivesUp() throws ParseException {
    Random random = new Random(1);
    for (int trial = 0; trial < 2_000; trial++) {
      boolean plain = random.nextInt(4) > 0;
      int width = 1 + random.nextInt(3);
      List<String> values = new ArrayList<>();
      for (int i = width * (1 + random.nextInt(3)); i > 0; i--) {
        values.add(LITERALS.get(random.nextInt(LITERALS.size())));
      }
      if (!plain) {
        values.set(random.nextInt(values.size()), OTHERS.get(random.nextInt(OTHERS.size())));
      }
      String sql =
          Lists.partition(values, width).stream()
              .map(row -> "(" + String.join(", ", row) + ")")
              .collect(
                  Collectors.joining(
                      ",",
                      random.nextBoolean()
                          ? "insert into s.\"t\" values"
                          : "INSERT OVERWRITE INTO t (a, \"b\") VALUES ",
                      random.nextBoolean() ? ";" : ""));

      Dml.InsertValues fast = InsertScanner.scan(sql, new ParameterNumbering());

      assertThat(fast != null).as(sql).isEqualTo(plain);
      if (fast != null) {
        assertSame(fast, (Dml.Insert) GrammarBase.open(sql, Position.START).WholeStatement());
      }
    }
  }

  private static void assertSame(Dml.InsertValues fast, Dml.Insert full) {
    assertThat(fast.table()).isEqualTo(full.table());
    assertThat(fast.columns()).isEqualTo(full.columns());
    assertThat(fast.overwrite()).isEqualTo(full.overwrite());
    List<SqlNode> rows = ((SqlCall) full.query()).getOperandList();
    assertThat(fast.rows().size()).isEqualTo(rows.size());
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < fast.rows().width(); column++) {
        SqlNode node = ((SqlCall) rows.get(row)).operand(column);
        assertThat(print(fast.rows().get(row, column))).isEqualTo(Trees.print(node));
        if (!(node instanceof TypeCast)) {
          assertThat(fast.rows().position(row, column)).isEqualTo(Positions.of(node));
        }
      }
    }
  }

  private static String print(Object entry) {
    if (entry instanceof LiteralRows.Typed typed) {
      return "CAST(" + print(typed.literal()) + " " + typed.type() + ")";
    } else if (entry instanceof LiteralRows.Parameter parameter) {
      return "?" + parameter.index();
    }
    return entry == null ? "NULL" : entry instanceof String ? "'" + entry + "'" : entry.toString();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO t VALUES (1), (1, 2)",
        "INSERT INTO t VALUES (1),",
        "INSERT INTO order VALUES (1)",
        "INSERT INTO IDENTIFIER('t') VALUES (1)",
        "INSERT INTO t VALUES (1); DELETE FROM t",
        "INSERT INTO t VALUES ('a"
      })
  void leavesEverythingElseToTheGrammar(String sql) {
    assertThat(InsertScanner.scan(sql, new ParameterNumbering())).isNull();
  }
}
