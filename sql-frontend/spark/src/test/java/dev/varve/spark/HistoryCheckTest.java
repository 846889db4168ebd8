package dev.varve.spark;

import static dev.varve.spark.Feeds.lines;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class HistoryCheckTest {
  private final SparkSession spark = LocalSpark.session();

  @Test
  void findsEachKindOfFault() {
    Dataset<Row> rows =
        spark.sql(
            """
            SELECT * FROM VALUES (NULL, 1, 2), ('a', NULL, 2), ('a', 3, 3), ('b', 1, 9), ('b', 1, 2),
              ('b', 4, 5), ('b', 12, 99), ('b', 200, NULL), ('c', 1, 2), ('c', 2, NULL) AS t (id, s, e)
            """);
    HistoryCheck check = HistoryCheck.keys("id").period("s", "e").openEnd(lit(99));

    assertThat(lines(check.gapsNotAllowed().run(rows)))
        .containsExactly(
            "DUPLICATE|[b]|1|9|Another row has the same key and start.",
            "EMPTY_PERIOD|[a]|3|3|The row ends as it starts.",
            "GAP|[b]|9|12|No row holds in this period.",
            "NULL_KEY|[null]|1|2|The key is NULL, in whole or in part.",
            "NULL_START|[a]|null|2|The row has no start.",
            "OVERLAP|[b]|200|null|It starts inside the row from 12 which is still open.",
            "OVERLAP|[b]|4|5|It starts inside the row from 1 to 9.");
    assertThat(lines(check.run(rows))).hasSize(6).noneMatch(line -> line.startsWith("GAP"));
  }

  @Test
  void passesWhatTheRulesMake() {
    Dataset<Row> versions =
        Feeds.RULES.applyChanges(Feeds.frame(spark, Feeds.changes(1, 50, /* ties= */ true)));

    assertThat(lines(HistoryCheck.keys("id").run(versions))).isEmpty();
  }
}
