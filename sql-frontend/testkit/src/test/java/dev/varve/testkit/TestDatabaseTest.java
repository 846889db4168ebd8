package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
@WithVarve(resources = "sql/plans.sql")
class TestDatabaseTest {
  private static final Rows TWO_VERSIONS =
      Rows.table(
          """
          id | plan | valid_from | valid_to
          7  | free | 2026-03-01 | 2026-03-09
          7  | team | 2026-03-09 |
          """);

  private final TestDatabase db;

  TestDatabaseTest(TestDatabase db) {
    this.db = db;
  }

  @BeforeEach
  void load(TestDatabase db) {
    db.append("plans", TWO_VERSIONS);
  }

  @Test
  void rowsComeFromAFileOfAnyFormat(@TempDir Path folder) {
    Path file = folder.resolve("plans.parquet");
    db.run("COPY INTO '" + file + "' FROM plans");

    db.expect("plans").toHave(Rows.file(file));
    assertThatThrownBy(() -> Rows.file(folder.resolve("none.csv")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("no such file");
  }

  @RepeatedTest(2)
  void eachTestHasADatabaseAndClockOfItsOwn(Connection connection) {
    db.setClock("2026-01-01 10:00");
    db.advanceClock(Duration.ofMinutes(90));

    assertThat(connection).isSameAs(db.connection());
    db.expect("plans").toHave(TWO_VERSIONS);
    db.expectQuery("SELECT SYSDATE() AS now", Rows.csv("now\n2026-01-01 11:30"));
  }

  @Nested
  class WhenNested {
    @Test
    void theOuterScriptsStillRun(TestDatabase inner) {
      assertThat(inner).isSameAs(db);
      inner.expect("plans").toHave(TWO_VERSIONS);
    }
  }

  @Test
  void tablesCsvAndMapsSayTheSame() {
    db.given(
        "plans",
        Rows.of(
            List.of(
                Map.of("id", 1, "plan", " a|'b "),
                Map.of("valid_from", LocalDate.of(2026, 3, 1), "plan", ""))));

    db.expect("plans")
        .toHave(
            Rows.table(
                """
                | plan     | id | price | valid_from |
                |----------|----|-------|------------|
                | ''       |    | 9.5   | 2026-03-01 |
                | ' a|'b ' | 1  | 9.500 | NULL       |
                """));
    db.expect("plans").toHave(Rows.csv("ID, Valid_From\n1.0,\n,2026-03-01 00:00:00"));
  }

  @Test
  void aFailureShowsADiffAndATimeline() {
    db.run("UPDATE plans SET valid_to = NULL");

    assertThatThrownBy(() -> db.expect("plans").toHave(TWO_VERSIONS))
        .isInstanceOf(AssertionError.class)
        .hasMessageStartingWith(
            """
            plans has other rows than expected:

              id | plan | valid_from | valid_to
              ---+------+------------+-----------
            - 7  | free | 2026-03-01 | 2026-03-09
            + 7  | free | 2026-03-01 | NULL
              7  | team | 2026-03-09 | NULL
            """)
        .hasMessageContainingAll("expected  [free=", "actual    [free=", "[team#");
  }

  @Test
  void aRowThatIsThereTwiceIsADifference() {
    db.append("plans", TWO_VERSIONS);

    assertThatThrownBy(() -> db.expect("plans").toHave(TWO_VERSIONS))
        .isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> db.expect("plans").toHave(Rows.none()))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void findsOverlapsAndGaps() {
    Expectation plans = db.expect("plans").key("id");
    plans.toBeSoundWithoutGaps();

    db.run("UPDATE plans SET valid_to = '2026-03-05' WHERE plan = 'free'");
    plans.toBeSound();
    assertThatThrownBy(plans::toBeSoundWithoutGaps).hasMessageContaining("GAP");

    db.run("UPDATE plans SET valid_to = '9999-12-31'");
    assertThatThrownBy(plans.openEnd("9999-12-31")::toBeSound)
        .hasMessageContainingAll("plans is not a sound history", "OVERLAP");
  }

  @Test
  void checksWhatAStepChanged() {
    Expectation plans = db.expect("plans");
    Runnable close =
        () -> db.run("UPDATE plans SET valid_to = '2026-04-01' WHERE valid_to IS NULL");

    plans.toChange(
        close, Rows.csv("plan,valid_to\nteam,"), Rows.csv("plan,valid_to\nteam,2026-04-01"));
    plans.notToChange(close);
    assertThatThrownBy(() -> plans.notToChange(() -> db.run("UPDATE plans SET price = 1")))
        .hasMessageContainingAll(
            "plans lost other rows than expected", "plans gained other rows than expected");
  }

  @Test
  void aMistakeInTheTestIsNotAFailedAssertion() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> db.given("plans", Rows.csv("plna\nfree")))
        .withMessage("plans has no column plna. Did you mean PLAN?");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> db.expect("plans").toHave(Rows.csv("id\n1\nseven")))
        .withMessage("Row 2, column id: 'seven' is not a NUMBER value.");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Rows.table("a | b\n1"))
        .withMessage("Row 1 has 1 values for the columns [a, b]: [1]");
    assertThatThrownBy(() -> db.run("SELECT 1;\nSELECT  nope FROM plans"))
        .isInstanceOf(UncheckedSqlException.class)
        .hasMessageStartingWith("SQL:2:9: UNKNOWN_COLUMN");
    db.expect("plans").toHave(TWO_VERSIONS);
  }

  @TestFactory
  Stream<DynamicTest> runsSltFiles() {
    return SltTests.in(Path.of("src/test/resources/slt"));
  }
}
