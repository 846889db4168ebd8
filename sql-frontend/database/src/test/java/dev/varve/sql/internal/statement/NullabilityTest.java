package dev.varve.sql.internal.statement;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.type.Field;
import dev.varve.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NullabilityTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE t (k INT NOT NULL, n INT, v VARIANT NOT NULL);
              INSERT INTO t SELECT 1, NULL, PARSE_JSON('null');
              CREATE VIEW w AS SELECT k, n FROM t
              """);

  /** N marks a column that is never NULL. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT k, n, 1, NULL FROM t WHERE k > 0 ORDER BY n LIMIT 5                 ; N-N-
          SELECT k + 1, k + n, COALESCE(n, k), n IS NULL, k::TEXT, k > 0 FROM t      ; N-NNNN
          SELECT v, v::INT, TRY_CAST('x' AS INT), NULLIF(k, 1), ''::VARIANT::TEXT FROM t ; N----
          SELECT CASE WHEN k > 1 THEN 1 END, CASE WHEN k > 1 THEN 1 ELSE 2 END FROM t ; -N
          SELECT a.k, b.k FROM t a JOIN w b ON TRUE                                  ; NN
          SELECT a.k, b.k FROM t a LEFT JOIN w b ON FALSE                            ; N-
          SELECT a.k, b.k FROM t a FULL JOIN w b ON FALSE                            ; --
          SELECT a.k, b.k FROM t a ASOF JOIN t b MATCH_CONDITION (a.k > b.k)         ; N-
          SELECT k, COUNT(n), MAX(k) FROM t GROUP BY k                               ; NN-
          SELECT k, COUNT(*) FROM t GROUP BY ROLLUP (k)                              ; -N
          SELECT ROW_NUMBER() OVER (ORDER BY k), LAG(k) OVER (ORDER BY k) FROM t     ; N-
          SELECT k, k FROM t UNION SELECT 2, n FROM t                                ; N-
          SELECT (SELECT k FROM t WHERE FALSE)                                       ; -
          SELECT * FROM VALUES (1, 1), (2, NULL)                                     ; N-
          """)
  void resultSaysWhichColumnsCannotBeNull(String query, String expected) {
    Result result = db.session().execute(query);

    assertThat(marks(result.fields())).isEqualTo(expected);
    assertThat(marks(db.session().describe(query, List.of()).fields())).isEqualTo(expected);
    for (int column = 0; column < expected.length(); column++) {
      assertThat(
              expected.charAt(column) == 'N' && result.rows().column(column).nullRows().length > 0)
          .isFalse();
    }
  }

  @Test
  void cachedPlanFollowsTheConstraint() {
    assertThat(marks(db.session().execute("SELECT k FROM w").fields())).isEqualTo("N");
    db.run("ALTER TABLE t ALTER COLUMN k DROP NOT NULL");
    assertThat(marks(db.session().execute("SELECT k FROM w").fields())).isEqualTo("-");
  }

  private static String marks(List<Field> fields) {
    return fields.stream().map(field -> field.notNull() ? "N" : "-").collect(joining());
  }
}
