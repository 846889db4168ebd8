package dev.varve.sql.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.parser.StatementTemplate;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.type.Value;
import dev.varve.testing.TestDatabase;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A statement whose literals are taken out does exactly what it does as written. */
class StatementTemplateTest {
  private static final TestDatabase DB =
      new TestDatabase()
          .run(
              """
              CREATE TABLE t (n INT NOT NULL, price NUMBER(5, 2), s STRING, d DATE, v VARIANT);
              INSERT INTO t SELECT 10, 1.25, '10.0', '2026-01-01', PARSE_JSON('{"a": 10}');
              INSERT INTO t SELECT 25, 12.5, '25', '2026-01-11', PARSE_JSON('{"a": "x"}');
              """);

  @Test
  void statementsThatDifferOnlyInValuesAreOneStatement() {
    String text = "UPDATE t SET s = '%s' WHERE n + %d > price AND d <= '%s'::DATE AND n <> %2$d";
    StatementTemplate first =
        StatementTemplate.of(text.formatted("ab", 10, "2026-01-01")).orElseThrow();
    StatementTemplate second =
        StatementTemplate.of(text.formatted("cd", 77, "2027-05-05")).orElseThrow();

    assertThat(second.statement()).isSameAs(first.statement());
    assertThat(second.literals())
        .containsExactly(Value.of("cd"), Value.of(77), Value.of("2027-05-05"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT n FROM t WHERE n = 10 OR price >= 12.50",
        "SELECT n + 10, price * 1.50 AS p, p / 30 FROM t",
        "SELECT * FROM (SELECT n + 10 AS m, m * m FROM t)",
        "SELECT MAX(n + 10) FROM t ORDER BY \"MAX(N + 10)\"",
        "SELECT * ILIKE '%10)' FROM (SELECT MAX(n + 10), MIN(n) FROM t)",
        "SELECT OBJECT_CONSTRUCT(*) FROM (SELECT MAX(n + 10) FROM t)",
        "SELECT {*} FROM (SELECT MAX(n + 10) FROM t)",
        "UPDATE t SET v = (SELECT OBJECT_CONSTRUCT_KEEP_NULL(*) FROM (SELECT n + 10 FROM t LIMIT 1))",
        "INSERT INTO t (n) SELECT * ILIKE '%10' FROM (SELECT n + 10, n + 20 FROM t)",
        "SELECT MAX(n + 1000), MAX(n + 1000.0), MIN('ß' || (n * 2000)) FROM t",
        "SELECT * FROM (SELECT MAX(n +  1000 ), COUNT_IF(s = 'a:1') /* :1 */, MAX(v:a) FROM t)",
        "SELECT MAX(n + 10), MIN(price / 3.0) AS p FROM t",
        "SELECT n % 20 AS m, COUNT(*) FROM t GROUP BY n % 20.0 ORDER BY 1",
        "SELECT n + (10) AS m FROM t GROUP BY n + 10 ORDER BY 1",
        "SELECT n FROM t WHERE n = '10.0000001' OR s = 25",
        "SELECT n FROM t WHERE d = '2026-01-01' + INTERVAL '10 days' OR d - 10 < '2025-12-31'",
        "SELECT n FROM t WHERE s = 10 || '.0' OR v:a = 'x'",
        "SELECT ROUND(price, -10) AS r, CASE -10 WHEN -10 THEN n END AS c FROM t",
        "SELECT n FROM t WHERE s <> 'a\nb' AND s <> '𠮷' AND n > 10 AND nothing = 'later'",
        "SELECT n FROM t WHERE n = 10 AND d = 'never'",
        "SELECT n FROM t WHERE n = :1 AND price > 10",
        "SELECT n FROM t WHERE n = 10 ORDER",
        "UPDATE t SET price = 1234.5 WHERE n = 10",
        "UPDATE t SET price = 12.345, s = 'it''s', n = n - 11 WHERE d >= '2026-01-05'",
        "MERGE INTO t USING (SELECT 10 AS n) f ON t.n = f.n + 15 WHEN MATCHED THEN UPDATE SET s = 'new'",
        "EXPLAIN SELECT n FROM t WHERE n = 10"
      })
  void givesTheSameNamesTypesRowsAndErrors(String sql) {
    assertThat(outcome(session -> session.execute(sql)))
        .isEqualTo(outcome(session -> session.steps().execute(Parser.parse(sql), List.of())));
  }

  @Test
  void aConditionOfConstantsStaysOne() {
    assertThat(StatementTemplate.of("DELETE FROM t WHERE (10) < 20 AND 30 < 40")).isEmpty();
  }

  private static List<Object> outcome(Function<Session, Result> statement) {
    TestDatabase db = DB.fork();
    try {
      Result result = statement.apply(db.session());
      List<?> rows = IntStream.range(0, result.rows().size()).mapToObj(result.rows()::row).toList();
      return List.of(result.fields(), rows, db.rows("SELECT * FROM t"));
    } catch (SqlError e) {
      return List.of(e.getMessage());
    }
  }
}
