package dev.varve.testkit;

import static dev.varve.testkit.feed.Input.BURSTS;
import static dev.varve.testkit.feed.Input.LATE;
import static dev.varve.testkit.feed.Input.NULLS;
import static dev.varve.testkit.feed.Input.REPEATS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The pipeline runs on H2, and Varve only says what is right. */
class OtherDatabaseTest {
  private static final String CLOSE_THEN_ADD =
      """
      MERGE INTO prices p USING batch b ON p.sku = b.sku AND p.ends IS NULL
      WHEN MATCHED AND (p.amount, p."VALUE") IS DISTINCT FROM (b.amount, b."VALUE")
        THEN UPDATE SET ends = b.seen;
      INSERT INTO prices SELECT sku, amount, "VALUE", seen, NULL FROM batch
      WHERE sku NOT IN (SELECT sku FROM prices WHERE ends IS NULL);
      """;

  private static Pipeline prices(String valueType) {
    return Pipeline.of(
            """
            CREATE TABLE batch (sku VARCHAR(8), amount DECIMAL(6, 2) NOT NULL, "VALUE" %1$s,
              seen TIMESTAMP WITH TIME ZONE, PRIMARY KEY (sku, seen));
            CREATE TABLE prices (sku VARCHAR(8), amount DECIMAL(6, 2), "VALUE" %1$s,
              starts TIMESTAMP WITH TIME ZONE, ends TIMESTAMP WITH TIME ZONE);
            """
                .formatted(valueType),
            Source.replacing("batch").key("sku").time("seen"),
            Target.type2("prices", "starts", "ends"))
        .on(() -> DriverManager.getConnection("jdbc:h2:mem:"))
        .step(CLOSE_THEN_ADD);
  }

  @ParameterizedTest
  @ValueSource(strings = {"CHAR(3)", "REAL", "BOOLEAN", "DATE", "TIME", "VARBINARY(4)", "TINYINT"})
  void passesWhateverTheDatabasePadsOrRounds(String type) {
    prices(type).inputs(REPEATS, NULLS).seed(1).trials(40).verify().assertPassed();
  }

  @Test
  void catchesALateRow() {
    Verdict verdict = prices("INT").inputs(LATE, REPEATS, NULLS).seed(1).verify();

    assertThat(verdict.toString())
        .startsWith("FAILED with 2 changes in 2 batches")
        .contains("Needs: late\n");
    assertThatIllegalStateException().isThrownBy(() -> verdict.save(Path.of("never.slt")));
  }

  @Test
  void anErrorOfThatDatabaseIsAFailure() {
    assertThat(
            prices("INT")
                .inputs()
                .step("SELECT (SELECT sku FROM batch);" + CLOSE_THEN_ADD)
                .seed(1)
                .verify()
                .toString())
        .contains("FAILED with 2 changes in 1 batches", "step:1:1: Scalar subquery");
  }

  @Test
  void aStepMayBeJavaCode() {
    Pipeline.Code code =
        connection -> {
          try (Statement statement = connection.createStatement()) {
            statement.execute(CLOSE_THEN_ADD);
          }
        };

    prices("INT").step(code).inputs(NULLS).seed(1).trials(40).verify().assertPassed();
    assertThat(prices("INT").step(code).inputs(BURSTS).seed(1).verify().toString())
        .contains("Needs: bursts");
  }

  @Test
  void asksForValuesOfATypeThatItDoesNotKnow() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> prices("UUID").seed(1).verify().assertPassed())
        .withMessage(
            "source.values: There is nothing to put in the UUID column value. List values for it here.");
  }
}
