package dev.varve.sql.internal.plan;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LambdaTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE t (n INT, a ARRAY);
              INSERT INTO t SELECT 1, [1, 2, 3] UNION ALL SELECT 2, [] UNION ALL SELECT 3, NULL
                UNION ALL SELECT 4, [5, NULL];
              """);

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          TRANSFORM(a, x INT -> x * n) # [1,2,3]; []; NULL; [20,undefined]
          TRANSFORM(a, n INT -> n + t.n) # [2,3,4]; []; NULL; [9,undefined]
          FILTER(a, x -> x > n) # [2,3]; []; NULL; [5]
          FILTER(a, (x NUMBER(3, 1)) -> x IS NULL) # []; []; NULL; [undefined]
          TRANSFORM(a, x -> IFF(x = 2, 'two', x::STRING)) # ["1","two","3"]; []; NULL; ["5",undefined]
          TRANSFORM(a, x -> ARRAY_SIZE(FILTER(a, y -> y <= x))) # [1,2,3]; []; NULL; [1,0]
          TRANSFORM(a, x INT -> x + (SELECT MAX(n) FROM t)) # [5,6,7]; []; NULL; [9,undefined]
          REDUCE(a, n, (sum, x INT) -> sum + x) # 7; 2; NULL; NULL
          REDUCE(a, 0, (sum, x) -> sum + ZEROIFNULL(x) / 4) # 1.5; 0.0; NULL; 1.25
          REDUCE(a, '>', (text, x) -> text || NVL(x::STRING, '-')) # >123; >; NULL; >5-
          REDUCE(a, [], (back, x) -> ARRAY_PREPEND(back, x)) # [3,2,1]; []; NULL; [undefined,5]
          REDUCE(a, NULL, (sum INT, x) -> 1) # NULL; NULL; NULL; NULL
          """)
  void answers(String expression, String rows) {
    db.check("SELECT " + expression + " FROM t ORDER BY n").returns(rows.split("; "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          TRANSFORM(a, 1) # INVALID_QUERY # TRANSFORM(array, element -> expression)
          REDUCE(a, 0, x -> x) # INVALID_QUERY # (so_far, element)
          REDUCE(a, 0, (x, x) -> x) # INVALID_QUERY # X twice
          FILTER(n, x -> TRUE) # TYPE_MISMATCH # ARRAY
          FILTER(a, x -> CURRENT_DATE) # TYPE_MISMATCH # BOOLEAN
          ABS(x -> x) # INVALID_QUERY # last argument
          TRANSFORM(a, x -> SUM(x)) # INVALID_QUERY # aggregate
          TRANSFORM(a, x -> (SELECT MAX(n) FROM t WHERE n = x)) # INVALID_QUERY # correlated
          """)
  void refuses(String expression, ErrorCode code, String message) {
    db.check("SELECT " + expression + " FROM t").fails(code, message);
  }

  @Test
  void standsInEveryClause() {
    db.check(
            """
            SELECT FILTER(a, x -> x > 2), FILTER(ARRAY_AGG(n), x -> x > 1) FROM t
            WHERE ARRAY_SIZE(FILTER(a, x -> x > 2 AND n < 9)) > 0
            GROUP BY FILTER(a, x -> x > 2) ORDER BY 1
            """)
        .returns("[3] | []", "[5] | [4]");
  }

  @Test
  void takesManyElementsOfManyRows() {
    db.check(
            """
            SELECT SUM(REDUCE(TRANSFORM(ARRAY_GENERATE_RANGE(0, 1000), x INT -> x + n), 0,
              (sum, x INT) -> sum + x))
            FROM (SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 20)))
            """)
        .returns(Integer.toString(20 * 499_500 + 1000 * 190));
  }
}
