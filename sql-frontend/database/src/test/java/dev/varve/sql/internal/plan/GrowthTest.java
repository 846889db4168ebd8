package dev.varve.sql.internal.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.Footprint;
import dev.varve.testing.TestDatabase;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Work that must follow the size of the input or of the text. Every pair that a join tries, and
 * every node that planning makes, is allocated. So four times the size may allocate little more
 * than four times the bytes, where a square would allocate sixteen.
 */
class GrowthTest {
  private static final double MAX_GROWTH = 6;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t a JOIN t b ON a.k = b.k JOIN t c ON c.id = a.id AND c.id = b.id",
        "t a, t b, t c, t d WHERE a.k = b.k AND c.k = d.k AND a.id = c.id AND b.id = d.id AND a.id = d.id",
        "t a JOIN t b ON a.k = b.k JOIN (SELECT id FROM t WHERE id + 0 < 3) c ON c.id = b.id",
        "t a JOIN t b ON ABS(a.id - b.id) < 2 JOIN t c ON c.id = a.id AND c.old_id = b.id",
        "t a JOIN t b ON a.id < b.id JOIN (SELECT id FROM t WHERE id + 0 < 3) c ON c.id = b.id",
        "t a, t b, (SELECT id FROM t WHERE id + 0 < 3) c WHERE c.id = b.id",
        "t a JOIN t b ON a.k = b.k LEFT JOIN t d ON d.id = a.id JOIN t c ON c.id = a.id AND c.id = b.id",
        "(SELECT a.id x, b.id y, a.id + 1 z FROM t a JOIN t b USING (k)) JOIN t c ON c.id = x AND c.id = y",
        "t c JOIN (SELECT a.id x, b.id y FROM t a JOIN t b USING (k)) ON c.id = x AND c.id = y",
        "t a JOIN t b ON a.id = b.id OR a.id = b.old_id",
        "t a LEFT JOIN t b ON a.k = b.k AND a.id IN (b.id, b.old_id)",
        "t a WHERE NOT EXISTS (SELECT 1 FROM t b WHERE b.k = a.k AND b.id > a.id)",
        "t a WHERE NOT EXISTS (SELECT 1 FROM t b WHERE b.k = a.k AND b.id > a.id AND b.id <> a.old_id)",
        "t a WHERE NOT EXISTS (SELECT 1 FROM t b WHERE b.id > a.id OR (b.id = a.id AND b.k > a.k))",
        "t a WHERE NOT EXISTS (SELECT 1 FROM t b WHERE b.k = a.k AND b.id % 2 <> a.k)",
        "t a WHERE EXISTS (SELECT 1 FROM t b WHERE b.id = a.old_id OR b.old_id = a.id)",
        "t a WHERE id < 0 OR EXISTS (SELECT 1 FROM t b WHERE b.k = a.k AND b.id < a.id)",
        "t a LEFT JOIN t b ON b.k = a.k AND b.id > a.id WHERE b.id IS NULL",
        "t a LEFT JOIN t b ON b.k = a.k AND b.id > a.id WHERE b.old_id IS NULL",
        "(SELECT a.id, MIN(b.id) AS m FROM t a LEFT JOIN t b ON b.k = a.k AND b.id > a.id GROUP BY 1)",
        "(SELECT a.id, MAX(b.id) AS m FROM t a, t b WHERE a.k = b.k AND a.id >= b.id GROUP BY 1)",
        "t a WHERE (SELECT MIN(b.id) FROM t b WHERE b.k = a.k AND b.id > a.id) > 0",
        "t a WHERE (SELECT MAX_BY(b.k, b.id) FROM (SELECT * FROM t) b WHERE b.id <= a.id) > 0"
      })
  void aJoinCostsWhatItsRowsDo(String from) {
    assertLinear(
        1_000,
        rows -> {
          TestDatabase db =
              new TestDatabase()
                  .run(
                      "CREATE TABLE t AS SELECT i AS id, i + 1 AS old_id, i % 2 AS k"
                          + " FROM (SELECT SEQ4() AS i FROM TABLE(GENERATOR(ROWCOUNT => "
                          + rows
                          + ")))");
          return () -> db.rows("SELECT COUNT(*) FROM " + from);
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          NULLIF(%s, 0)
          CASE %s WHEN 0 THEN 0 WHEN 1 THEN 1 END
          DECODE(%s, 0, 0, 2, 2, 1)
          IFF(%s BETWEEN 1 AND 2, 1, 0)
          IFF(%s IN (a, a + 1), 1, 0)
          IFF(%s IN (1, '2', TRUE), 1, 0)
          (SELECT %s)
          """)
  void anOperandThatIsUsedTwiceDoesNotDoubleAtEachLevel(String level) {
    TestDatabase db = new TestDatabase().run("CREATE TABLE t AS SELECT 1::INT AS a");
    String expression = "a";
    for (int depth = 0; depth < 40; depth++) {
      expression = level.formatted(expression);
    }
    String query = "SELECT " + expression + " FROM t";
    db.check("SELECT " + level.formatted("a") + " FROM t").returns("1");

    assertThat(Footprint.allocatedBy(() -> db.check(query).returns("1"))).isLessThan(20_000_000);
  }

  @Test
  void aVolatileOperandIsDrawnOnce() {
    new TestDatabase()
        .run("CREATE SEQUENCE ids")
        .check(
            "SELECT NULLIF(ids.NEXTVAL, 0), CASE ids.NEXTVAL WHEN 1 THEN 'a' WHEN 2 THEN 'b' END")
        .returns("1 | b");
  }

  @Test
  void aFilterAboveDoesNotRenumberRows() {
    new TestDatabase()
        .run("CREATE TABLE t AS SELECT SEQ4() AS id FROM TABLE(GENERATOR(ROWCOUNT => 1000))")
        .check("SELECT n FROM (SELECT id, SEQ4() AS n FROM t) WHERE id = 77")
        .returns("77");
  }

  /** A piece in braces is repeated for each column, with the text after the bar between. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT {c# + 1 AS a#, a# * 2|,} FROM w",
        "SELECT {c#|,}, COUNT(*) FROM w GROUP BY ALL ORDER BY {c#|,}",
        "SELECT {LAG(c#) OVER (ORDER BY c0), MAX(c#) OVER ()|,} FROM w",
        "SELECT * RENAME ({c# AS a#|,}) FROM w a NATURAL JOIN w b",
        "SELECT * FROM w UNION BY NAME SELECT * FROM w",
        "MERGE INTO w USING w s ON w.c0 = s.c0 WHEN MATCHED AND ({w.c# <> s.c#| OR })"
            + " THEN UPDATE SET {c# = s.c#|,} WHEN NOT MATCHED THEN INSERT VALUES ({s.c#|,})"
      })
  void planningCostsWhatTheColumnsDo(String template) {
    assertLinear(
        250,
        columns -> {
          TestDatabase db = new TestDatabase().run(widened("CREATE TABLE w ({c# INT|,})", columns));
          String statement = widened("EXPLAIN " + template, columns);
          return () -> db.rows(statement);
        });
  }

  private static String widened(String template, int columns) {
    return Pattern.compile("\\{(.*?)\\|(.*?)}")
        .matcher(template)
        .replaceAll(
            piece ->
                IntStream.range(0, columns)
                    .mapToObj(column -> piece.group(1).replace("#", "" + column))
                    .collect(joining(piece.group(2))));
  }

  private static void assertLinear(int size, IntFunction<Runnable> work) {
    work.apply(size + 1).run(); // Loads the classes.
    long small = Footprint.allocatedBy(work.apply(size));
    long large = Footprint.allocatedBy(work.apply(4 * size));

    assertThat((double) large / small).isLessThan(MAX_GROWTH);
  }
}
