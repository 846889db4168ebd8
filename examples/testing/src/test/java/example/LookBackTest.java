package example;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.varve.testkit.Feeds;
import dev.varve.testkit.Pipeline;
import dev.varve.testkit.Source;
import dev.varve.testkit.Target;
import dev.varve.testkit.TestDatabase;
import dev.varve.testkit.Verdict;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import java.time.Duration;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** An incremental model that looks for news only in the last three days. */
class LookBackTest {
  private static final String TABLES =
      """
      CREATE TABLE price_log (sku STRING, price NUMBER(8, 2), priced_at TIMESTAMP);
      CREATE TABLE prices (sku STRING, price NUMBER(8, 2), valid_from TIMESTAMP, valid_to TIMESTAMP);
      """;

  private static final String MODEL =
      """
      MERGE INTO prices p
      USING (
        SELECT *, LEAD(priced_at) OVER (PARTITION BY sku ORDER BY priced_at) AS next_at
        FROM (SELECT DISTINCT * FROM price_log
              WHERE sku IN (SELECT sku FROM price_log WHERE priced_at >= DATEADD(day, -3, SYSDATE())))) n
      ON p.sku = n.sku AND p.valid_from = n.priced_at
      WHEN MATCHED THEN UPDATE SET valid_to = n.next_at
      WHEN NOT MATCHED THEN INSERT VALUES (n.sku, n.price, n.priced_at, n.next_at)
      """;

  private static final Source LOG = Source.appending("price_log").key("sku").time("priced_at");
  private static final Target PRICES = Target.type2("prices", "valid_from", "valid_to");

  @Test
  void holdsIfNothingIsOverThreeDaysLate() {
    Pipeline.of(TABLES, LOG.maxLateness(Duration.ofDays(3)), PRICES)
        .step(MODEL)
        .verify()
        .assertPassed();
  }

  @Test
  void losesAChangeThatIsLaterThanThat() {
    Verdict verdict = Pipeline.of(TABLES, LOG, PRICES).step(MODEL).seed(1).verify();

    System.out.println(verdict);
    assertTrue(verdict.counterexample().isPresent());
  }

  /** A property of your own: whatever arrives, the periods stay sound and a rerun does nothing. */
  @Property(tries = 50, seed = "1")
  void canAlwaysBeRunAgain(@ForAll("feeds") Feed feed) {
    try (TestDatabase db = TestDatabase.open()) {
      db.run(TABLES);
      for (List<Change> batch : feed.batches()) {
        db.deliver(LOG, batch);
        db.run(MODEL);
        db.expect("prices").key("sku").toBeSoundWithoutGaps();
        db.expect("prices").notToChange(() -> db.run(MODEL));
      }
    }
  }

  @Provide
  Arbitrary<Feed> feeds() {
    return Feeds.of(TABLES, LOG);
  }
}
