package dev.varve.testkit;

import static dev.varve.testkit.feed.Input.LATE;
import static dev.varve.testkit.feed.Input.NULLS;
import static dev.varve.testkit.feed.Input.REPEATS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Shrinkable;
import org.junit.jupiter.api.Test;

class PipelineTest {
  private static final String TABLES =
      """
      CREATE TABLE feed (id INT, tier TEXT, seen TIMESTAMP);
      CREATE TABLE dim (id INT, tier TEXT, starts TIMESTAMP, ends TIMESTAMP);
      """;
  private static final String STEP =
      """
      UPDATE dim SET ends = seen FROM feed WHERE dim.id = feed.id AND ends IS NULL;
      INSERT INTO dim SELECT *, NULL FROM feed;
      """;
  private static final Source FEED = Source.replacing("feed").key("id").time("seen");
  private static final Target DIM = Target.type2("dim", "starts", "ends");
  private static final Pipeline IN_ORDER_ONLY = Pipeline.of(TABLES, FEED, DIM).step(STEP);

  @Test
  void explainsAFailure() {
    assertThat(IN_ORDER_ONLY.inputs(LATE, NULLS).verify(1).toString())
        .startsWith(
            """
            FAILED with 2 changes in 2 batches

            Delivered to feed (load: replace):

              batch | id | tier | seen
              ------+----+------+-----------
              1     | 1  | a    | 2026-01-03
              2     | 1  | b    | 2026-01-02  <- late

            After batch 2, dim is wrong: a row of id 1 starts at 2026-01-03 but ends before that, at 2026-01-02.

              expected                                actual
              id | tier | starts     | ends           id | tier | starts     | ends
              ---+------+------------+-----------     ---+------+------------+-----------
              1  | b    | 2026-01-02 | 2026-01-03     1  | b    | 2026-01-02 | NULL
              1  | a    | 2026-01-03 | NULL         > 1  | a    | 2026-01-03 | 2026-01-02
            """)
        .contains("expected  [b=", "\nNeeds: late\nSeed:  1 (found in trial ");
  }

  @Test
  void aPassSaysWhatWasExercised() {
    assertThat(IN_ORDER_ONLY.inputs(REPEATS, NULLS).verify(1, 50).toString())
        .startsWith("PASSED 50 trials")
        .containsPattern("repeats +\\| +[1-9]\\d* \\| +[1-9]")
        .containsPattern("a return to an old value +\\| +[1-9]")
        .contains("Not tried, since the inputs leave them out: late, replay, bursts, corrections.")
        .endsWith("Seed: 1");
  }

  @Test
  void theSameSeedGivesTheSameRun() {
    Pipeline pipeline = IN_ORDER_ONLY.inputs(REPEATS, NULLS);
    String first = pipeline.verify(7, 30).toString();

    assertThat(IN_ORDER_ONLY.inputs(NULLS, REPEATS).verify(7, 30).toString()).isEqualTo(first);
    assertThat(pipeline.verify(8, 30).toString().replace("Seed: 8", "Seed: 7")).isNotEqualTo(first);
  }

  @Test
  void aFailureThatNeedsMarkersIsOnlyACaution() {
    Verdict verdict =
        Pipeline.read(Path.of("src/test/resources/pipelines/right/separated_hash.yml"))
            .verify(1, 400);

    assertThat(verdict.counterexample()).isEmpty();
    assertThat(verdict.toString()).contains("Caution:", "<- marker");
  }

  @Test
  void listedValuesAreTheOnlyOnes() {
    String casts = "SELECT tier::INT FROM feed;" + STEP;

    assertThat(IN_ORDER_ONLY.step(casts).inputs().verify(1).toString())
        .contains("FAILED with 1 changes in 1 batches", "On batch 1 the step failed:");
    Pipeline.of(TABLES, FEED.values("tier", 1, "2"), DIM)
        .step(casts)
        .inputs()
        .verify(1, 30)
        .assertPassed();
  }

  @Test
  void pointsOutASentinelThatWasNotDeclared() {
    assertThat(IN_ORDER_ONLY.step(STEP.replace("*, NULL", "*, '9999-12-31'")).verify(1).toString())
        .contains(
            "the last row of id 1 ends at 9999-12-31. If that is how an open row ends, give it as target.open_end.");
  }

  @Test
  void whatVarveCannotRunIsNoVerdict() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> IN_ORDER_ONLY.step("CALL load_dim()").verify(1).assertPassed())
        .withMessageStartingWith("step:1:1: NOT_SUPPORTED");
  }

  @Test
  void judgesAFeedThatWasWrittenByHand() {
    Change first =
        new Change(List.of(7), LocalDateTime.of(2026, 3, 1, 0, 0), List.of("free"), false);
    Change second =
        new Change(List.of(7), LocalDateTime.of(2026, 3, 9, 0, 0), List.of("team"), false);

    IN_ORDER_ONLY.assertHandles(new Feed(List.of(List.of(first), List.of(second))));
    assertThatThrownBy(
            () -> IN_ORDER_ONLY.assertHandles(new Feed(List.of(List.of(second), List.of(first)))))
        .hasMessageContaining(
            "a row of id 7 starts at 2026-03-09 but ends before that, at 2026-03-01.");
  }

  @Test
  void anArbitraryFeedCanBeDeliveredAndShrinksToOnePlainChange() {
    Shrinkable<Feed> feed =
        Feeds.of(TABLES, FEED, Set.of(REPEATS)).generator(100).next(new Random(3));
    try (TestDatabase db = TestDatabase.open()) {
      db.run(TABLES);
      for (List<Change> batch : feed.value().batches()) {
        db.deliver(FEED, batch);
        db.run(STEP);
      }
      db.expectQuery(
          "SELECT COUNT(*) AS n FROM dim", Rows.csv("n\n" + feed.value().changes().size()));
    }
    while (feed.shrink().findFirst().isPresent()) {
      Shrinkable<Feed> simpler = feed.shrink().findFirst().get();
      assertThat(simpler.distance()).isLessThan(feed.distance());
      feed = simpler;
    }

    assertThat(feed.value()).hasToString("batch 1: [1] at 2026-01-02T00:00 = [a]");
  }
}
