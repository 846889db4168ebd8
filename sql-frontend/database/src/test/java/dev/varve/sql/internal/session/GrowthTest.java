package dev.varve.sql.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.Footprint;
import dev.varve.testing.TestDatabase;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Memory held and work done grow with the change, and not with what was there before. */
class GrowthTest {
  private static final String APPLY =
      """
      APPLY CHANGES INTO dim FROM (
        SELECT MOD(n, 100) AS id, n AS v, DATEADD(MINUTE, n, '2020-01-01'::TIMESTAMP_NTZ) AS ts
        FROM (SELECT SEQ8() + ? AS n FROM TABLE(GENERATOR(ROWCOUNT => 100))))
      KEYS (id) SEQUENCE BY ts""";

  private final TestDatabase db = new TestDatabase();

  @Test
  void versionCostsAtMost64BytesWithItsLog() {
    db.run(
        """
        CREATE TABLE dim (id INT, v INT, f TIMESTAMP_NTZ, t TIMESTAMP_NTZ,
          PERIOD FOR validity (f, t), PRIMARY KEY (id, validity WITHOUT OVERLAPS))""");
    String first = db.execute(APPLY, 0).queryId();

    long bytes =
        Footprint.retainedBy(
            () ->
                IntStream.range(1, 3_000)
                    .forEach(
                        i -> {
                          db.execute(APPLY, i * 100);
                          db.execute("SELECT v + 1 FROM dim WHERE id = 0 AND f = '2020-01-01'");
                        }));

    assertThat(bytes / 300_000).isBetween(16L, 64L);
    db.check("SELECT COUNT(*) FROM dim AT(STATEMENT => ?)", first).returns("100");
  }

  @Test
  void insertsInOneTransactionCostAlikeHoweverManyCameBefore() {
    db.run("CREATE TABLE t (n INT); BEGIN");
    TestDatabase other = db.connect();
    Runnable inserts =
        () -> {
          for (int i = 0; i < 100; i++) {
            db.execute("INSERT INTO t VALUES (?)", i);
            other.execute("INSERT INTO t VALUES (?)", i);
          }
        };
    long early = Footprint.allocatedBy(inserts);
    IntStream.range(0, 100).forEach(i -> inserts.run());

    assertThat(Footprint.allocatedBy(inserts)).isLessThan(early * 3 / 2);
    db.run("COMMIT").check("SELECT COUNT(*) FROM t").returns("20400");
  }

  @Test
  void definitionsAndStreamsCostAlikeHoweverManyObjectsThereAre() {
    db.run("CREATE TABLE t (n INT); CREATE TABLE sink (n INT); CREATE STREAM s ON TABLE t");
    Runnable work =
        () ->
            db.run(
                """
                CREATE TABLE u (n INT); CREATE STREAM z ON TABLE u; ALTER TABLE u ADD c INT;
                ALTER TABLE u RENAME TO w; DROP STREAM z; DROP TABLE w RESTRICT;
                INSERT INTO t VALUES (1); INSERT INTO sink SELECT n FROM s""");
    long few = cheapestOf(work);
    for (int i = 0; i < 2_000; i++) {
      db.run("CREATE TABLE t%1$d (n INT); CREATE STREAM s%1$d ON TABLE t".formatted(i));
      db.run("CREATE TASK IF NOT EXISTS k%d AS SELECT 1".formatted(i % 500));
    }

    assertThat(cheapestOf(work)).isLessThan(few * 3 / 2);
  }

  /** The cheapest run leaves out planning, and upkeep that is spread over many commits. */
  private static long cheapestOf(Runnable work) {
    return IntStream.range(0, 5).mapToLong(i -> Footprint.allocatedBy(work)).min().orElseThrow();
  }
}
