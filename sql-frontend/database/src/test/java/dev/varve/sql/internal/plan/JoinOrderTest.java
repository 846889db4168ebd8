package dev.varve.sql.internal.plan;

import com.google.common.collect.Collections2;
import dev.varve.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;

class JoinOrderTest {
  private final TestDatabase db = new TestDatabase();

  @Test
  void everyWrittenOrderOfAChainGivesTheSameRowsWithoutAProduct() {
    // A product of any two of these would have 2,500,000,000 rows.
    db.run("CREATE TABLE t AS SELECT SEQ4() AS i FROM TABLE(GENERATOR(ROWCOUNT => 50000))");
    for (List<String> tables : Collections2.permutations(List.of("t a", "t b", "t c", "t d"))) {
      db.check(
              "SELECT COUNT(*), MIN(a.i), MIN(b.i), MIN(c.i), MIN(d.i) FROM "
                  + String.join(", ", tables)
                  + " WHERE b.i = a.i + 1 AND c.i = b.i + 10 AND d.i = c.i + 100 AND a.i < d.i")
          .returns("49889 | 0 | 1 | 11 | 111");
    }
  }

  @Test
  void outerAndLateralJoinsKeepTheirPlace() {
    db.run("CREATE TABLE t AS SELECT * FROM VALUES (1), (2) v (i)");
    db.check(
            """
            SELECT * FROM t a LEFT JOIN t o ON o.i = a.i + 1, LATERAL (SELECT a.i * 10) l, t b, t c
            WHERE a.i = c.i AND b.i = 3 - c.i
            """)
        .returnsInAnyOrder("1 | 2 | 10 | 2 | 1", "2 | NULL | 20 | 1 | 2");
  }
}
