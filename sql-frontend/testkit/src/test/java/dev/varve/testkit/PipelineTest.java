package dev.varve.testkit;

import static dev.varve.testkit.feed.Input.LATE;
import static dev.varve.testkit.feed.Input.NULLS;
import static dev.varve.testkit.feed.Input.REPEATS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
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
  private static final String OVER_A_LIMIT =
      "SELECT REPEAT('x', IFF(COUNT(*) > 6, 1000000000, 1)) FROM dim";
  private static final Source FEED = Source.replacing("feed").key("id").time("seen");
  private static final Target DIM = Target.type2("dim", "starts", "ends");
  private static final Pipeline IN_ORDER_ONLY = Pipeline.of(TABLES, FEED, DIM).step(STEP);

  @Test
  void explainsAFailure() {
    assertThat(IN_ORDER_ONLY.inputs(LATE, NULLS).seed(1).verify().toString())
        .startsWith(
            """
            FAILED with 2 changes in 2 batches

            Delivered to feed (load: replace):

              batch | id | tier | seen
              ------+----+------+-----------
              1     | 1  | a    | 2026-01-03
              2     | 1  | b    | 2026-01-02  <- late

            After batch 2, dim is wrong: a row of id 1 starts at 2026-01-03 but ends before that, at 2026-01-02.
            The wrong row was last written at step:1.

              expected                                actual
              id | tier | starts     | ends           id | tier | starts     | ends
              ---+------+------------+-----------     ---+------+------------+-----------
              1  | b    | 2026-01-02 | 2026-01-03     1  | b    | 2026-01-02 | NULL
              1  | a    | 2026-01-03 | NULL         > 1  | a    | 2026-01-03 | 2026-01-02
            """)
        .contains(
            "expected  [b=",
            "\nNeeds: late\nSeed:  1 (found by the exhaustive search)",
            "Holds     in order, nulls\nBreaks    late (2 changes)\n");
  }

  @Test
  void aPassSaysWhatWasExercised() {
    assertThat(IN_ORDER_ONLY.inputs(REPEATS, NULLS).seed(1).trials(50).verify().toString())
        .startsWith("PASSED 50 trials")
        .containsPattern("repeats +\\| +[1-9]\\d* \\| +[1-9]")
        .containsPattern("a return to an old value +\\| +[1-9]")
        .contains(
            "Not tried late, replay, bursts, corrections, markers, rerun, retry, ties, null_keys")
        .endsWith("Seed: 1");
  }

  @Test
  void theSameSeedGivesTheSameRun() {
    Pipeline pipeline = IN_ORDER_ONLY.inputs(REPEATS, NULLS);
    String first = pipeline.seed(7).trials(30).verify().toString();

    assertThat(IN_ORDER_ONLY.inputs(NULLS, REPEATS).seed(7).trials(30).verify().toString())
        .isEqualTo(first);
    assertThat(pipeline.seed(8).trials(30).verify().toString().replace("Seed: 8", "Seed: 7"))
        .isNotEqualTo(first);
  }

  @Test
  void theSeedAndTheTrialsOutlastLaterSettings() {
    assertThat(IN_ORDER_ONLY.seed(7).trials(3).inputs().step(STEP).verify().toString())
        .startsWith("PASSED 3 trials")
        .endsWith("Seed: 7");
  }

  @Test
  void aTargetMayRenameIgnoreAndTrackColumns() {
    String tables =
        """
        CREATE TABLE feed (id INT, tier TEXT, note TEXT, seen TIMESTAMP);
        CREATE TABLE dim (account INT, tier TEXT, starts TIMESTAMP, ends TIMESTAMP);
        """;
    String step =
        """
        UPDATE dim SET ends = seen FROM feed WHERE account = id AND ends IS NULL;
        INSERT INTO dim SELECT id, tier, seen, NULL FROM feed;
        """;
    Target target = DIM.column("id", "account").ignore("note").track("tier");

    assertThat(Pipeline.of(tables, FEED, target).step(step).inputs().trials(20).verify().toString())
        .contains("PASSED", "not judged: note\n");
  }

  @Test
  void aFailureThatNeedsMarkersIsOnlyACaution() {
    Verdict verdict =
        Pipeline.read(Path.of("src/test/resources/pipelines/right/separated_hash.yml"))
            .seed(1)
            .trials(400)
            .verify();

    assertThat(verdict.counterexample()).isEmpty();
    assertThat(verdict.toString()).contains("Caution:", "<- marker");
  }

  @Test
  void aLongTextIsAbridged() {
    assertThat(
            Pipeline.read(Path.of("src/test/resources/pipelines/wrong/cut_text.yml"))
                .seed(1)
                .verify()
                .toString())
        .contains("| a{119}b |", "| a{119}c |", "should have note = a{119}");
  }

  @Test
  void listedValuesAreTheOnlyOnes() {
    String casts = "SELECT tier::INT FROM feed;" + STEP;

    assertThat(IN_ORDER_ONLY.step(casts).inputs().seed(1).verify().toString())
        .contains("FAILED with 1 changes in 1 batches", "On batch 1 the step failed:");
    Pipeline.of(TABLES, FEED.values("tier", 1, "2"), DIM)
        .step(casts)
        .inputs()
        .seed(1)
        .trials(30)
        .verify()
        .assertPassed();
  }

  @Test
  void findsASentinelThatWasNotDeclared() {
    String step = STEP.replace("*, NULL", "*, '9999-12-31'").replace("IS NULL", "= '9999-12-31'");

    assertThat(IN_ORDER_ONLY.step(step).inputs().seed(1).trials(10).verify().toString())
        .contains("PASSED", "open end 9999-12-31");
  }

  @Test
  void whatVarveCannotRunIsNoVerdict() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                IN_ORDER_ONLY
                    .step("CREATE ALERT a IF (EXISTS (SELECT 1)) THEN SELECT 1")
                    .seed(1)
                    .verify()
                    .assertPassed())
        .withMessageStartingWith("step:1:1: NOT_SUPPORTED");
  }

  @Test
  void aLimitThatOnlySomeFeedsReachIsNoVerdict() {
    Pipeline pipeline = IN_ORDER_ONLY.step(STEP + OVER_A_LIMIT).inputs().seed(1);
    assertThatIllegalArgumentException()
        .isThrownBy(pipeline::verify)
        .withMessageContaining("LIMIT_EXCEEDED");
  }

  @Test
  void aStepCannotTurnALimitIntoAVerdictByRenamingIt() {
    Pipeline.Code renaming =
        connection -> {
          try (Statement sql = connection.createStatement()) {
            for (String statement : Splitter.on(';').split(STEP + OVER_A_LIMIT)) {
              sql.execute(statement);
            }
          } catch (SQLException e) {
            throw new IllegalStateException("The load failed", e);
          }
        };
    assertThatIllegalArgumentException()
        .isThrownBy(IN_ORDER_ONLY.step(renaming).inputs().seed(1)::verify)
        .withMessageContaining("LIMIT_EXCEEDED");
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
