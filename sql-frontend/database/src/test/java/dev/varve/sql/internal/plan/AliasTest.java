package dev.varve.sql.internal.plan;

import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.testing.TestDatabase;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AliasTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE n AS SELECT SEQ4() AS i FROM TABLE(GENERATOR(ROWCOUNT => 4));
              CREATE SEQUENCE ids;
              """);

  @Test
  void aVolatileItemHasOneValueHoweverOftenItsAliasIsUsed() {
    db.check(
            "SELECT ids.NEXTVAL AS a, a, a * 10 AS b, b + a, LAG(a) OVER (ORDER BY a) FROM n WHERE i < 2")
        .returns("1 | 1 | 10 | 11 | NULL", "2 | 2 | 20 | 22 | 1");
    db.check("SELECT DISTINCT same FROM (SELECT UUID_STRING() AS u, u = u AS same FROM n)")
        .returns("true");
    db.check(
            "SELECT DISTINCT same FROM (SELECT RANDOM() + COUNT(*) / 1 AS r, r = r AS same FROM n GROUP BY i)")
        .returns("true");
    db.check(
            "SELECT DISTINCT same FROM (SELECT ROW_NUMBER() OVER (ORDER BY RANDOM()) AS r, r = r AS same FROM n)")
        .returns("true");
  }

  @Test
  void eachWrittenCallDrawsItsOwnValue() {
    db.check("SELECT ids.NEXTVAL AS a, ids.NEXTVAL AS b, a = b").returns("1 | 2 | false");
  }

  @Test
  void aConditionOnAVolatileItemSeesTheValueThatIsSelected() {
    db.check("SELECT SEQ4() AS s FROM n WHERE s > 0 AND i < 3").returns("1", "2");
    db.check("SELECT ids.NEXTVAL AS a FROM n GROUP BY i HAVING a > 3").returns("4");
    db.check("SELECT SEQ4() AS s, COUNT(*) OVER () FROM n WHERE s > 0")
        .fails(NOT_SUPPORTED, "Compute the value in a subquery");
    db.check("SELECT RANDOM() AS r FROM n JOIN n m ON r > 0").fails(NOT_SUPPORTED, "in ON");
  }

  @Test
  void aVolatileConditionIsEvaluatedForEachJoinedRow() {
    db.check("SELECT COUNT(*) FROM n a, n b WHERE ids.NEXTVAL <= 3").returns("3");
    db.check("SELECT COUNT(*) FROM n a JOIN n b ON SEQ4() < 5").returns("5");
    db.check("SELECT COUNT(*) FROM (SELECT a.i FROM n a, n b) WHERE SEQ4() < 6").returns("6");
  }

  @Test
  void onCanNameAnAliasUnlessAColumnHasItsName() {
    db.check("SELECT a.i + 1 AS j, j * 2 AS k FROM n a JOIN n b ON k = b.i").returns("1 | 2");
    db.check("SELECT 0 AS v, COUNT(*) FROM n JOIN (SELECT 9 AS v) ON i = v").returns("0 | 0");
  }

  @Test
  void aChainOfAliasesThatKeepsDoublingEndsAtALimit() {
    db.check(doubling(10) + " FROM n WHERE i = 1")
        .hasColumns(IntStream.rangeClosed(0, 10).mapToObj(i -> "A" + i).toArray(String[]::new));
    db.check(doubling(60) + " FROM n").fails(LIMIT_EXCEEDED, "Compute it in a subquery");
    db.check(doubling(60) + " FROM n JOIN (SELECT 1) ON a60 = 0").fails(LIMIT_EXCEEDED, "aliases");
  }

  private static String doubling(int links) {
    return IntStream.range(0, links)
        .mapToObj(i -> ", a%d + a%d AS a%d".formatted(i, i, i + 1))
        .collect(Collectors.joining("", "SELECT i AS a0", ""));
  }
}
