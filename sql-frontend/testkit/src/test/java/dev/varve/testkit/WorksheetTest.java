package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts that cannot run from top to bottom, since their authors ran one statement at a time. */
class WorksheetTest {
  private static final String TABLES =
      """
      CREATE TABLE feed (id INT, plan STRING);
      CREATE TABLE plans (id INT, plan STRING);
      """;
  private static final String ADD =
      "INSERT INTO plans SELECT * FROM feed WHERE id NOT IN (SELECT id FROM plans)";
  private static final String WRONG = ADD + ";\n";
  private static final String RIGHT =
      WRONG + "UPDATE plans p SET plan = f.plan FROM feed f WHERE f.id = p.id;\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id plan tier FROM plans;",
        "TABLE plans;",
        "SELECT * FROM (\nSELECT ... FROM plans);",
        "CREATE STAGE landing URL = 'your_url';",
        "CREATE OR REPLACE STAGE landing URL = <your url>;",
        "CREATE PIPE arrivals AS COPY INTO feed FROM @nowhere;",
        "PUT file://C:\\my files\\a.csv @landing;",
        "COPY INTO feed FROM {{ params.stage }};",
        "DROP TABLE old; CREATE TABLE old (id INT);"
      })
  void whatHasNoBearingOnTheLoadIsSetAside(String statement) throws IOException {
    String report =
        verify(TABLES + statement + "\nTRUNCATE feed; INSERT INTO feed VALUES (7, 'a');" + RIGHT);

    assertThat(report)
        .startsWith("PASSED")
        .contains("set aside, since it cannot run and has no bearing on the load: " + line(3));
  }

  static List<Arguments> flaws() {
    return List.of(
        Arguments.of("*** Load the dimension ***", "set aside, since it is not SQL", 3),
        Arguments.of("SELECT * FROM feed", "read as if a semicolon came before", 4),
        Arguments.of(
            "CREATE SEQUENCE numbers -- for later", "read as if a semicolon came before", 4),
        Arguments.of(
            "CREATE VIEW report AS SELECT tier FROM plans;", "the load does not need it", 3),
        Arguments.of("create table FEED (id int, plan string);", "the load does not need it", 3));
  }

  @ParameterizedTest
  @MethodSource("flaws")
  void aScriptWithAFlawCanFailButNotPass(String flaw, String note, int line) throws IOException {
    assertThat(verify(TABLES + flaw + "\n" + WRONG))
        .startsWith("FAILED with 2 changes")
        .contains(
            "should have plan = b, but has a", note + ": " + line(line), "written at " + line(4));
    assertThatThrownBy(() -> verify(TABLES + flaw + "\n" + RIGHT))
        .hasMessageMatching("(?s).*load\\.sql:[34]:\\d+: [A-Z_]+: .*");
  }

  @Test
  void sampleRowsThatFailDoNotHideAFailure() throws IOException {
    String script =
        TABLES
            + """
            CREATE TABLE tiers (plan STRING);
            CREATE STREAM tier_changes ON TABLE tiers;
            INSERT INTO tiers VALUES ('a');
            INSERT INTO tiers SELECT tier FROM TABLE(GENERATOR(ROWCOUNT => 2));
            INSERT INTO plans SELECT f.* FROM feed f LEFT JOIN tiers t ON t.plan = f.plan
              WHERE id NOT IN (SELECT id FROM plans);
            """;

    assertThat(verify(script))
        .startsWith("FAILED with 2 changes")
        .contains("only adds sample rows: " + line(6));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "COMIT;",
        "INSRT INTO plans\nSELECT * FROM feed;",
        "Empty plans;",
        "DELETE FROM plans; WHERE flag;",
        "DELETE FROM plans\nWHRE id = 1;",
        ADD + "\nSELECT * FROM feed;",
        "SELECT 1\nUPDATE plans SET;",
        "SELECT * FROM feed UPDATE plans SET plan = 'a';",
        "SELECT 'a FROM feed;\nUPDATE plans SET plan = NULL; SELECT ' b c;",
        "CREATE TABLE feed (id INT, tier STRING);",
        "ALTER TABLE plans DROP COLUMN tier;"
      })
  void whatMayBearOnTheLoadStaysAMistake(String text) {
    assertThatThrownBy(() -> verify(TABLES + text + "\n" + WRONG))
        .hasMessageMatching("(?s).*load\\.sql:[34]:\\d+: [A-Z_]+: .*");
  }

  @Test
  void aRootThatIsResumedBeforeItsChild() throws IOException {
    String graph =
        TABLES
            + "CREATE TASK adding SCHEDULE = '1 MINUTE' AS "
            + WRONG
            + """
            CREATE TASK setting AFTER adding AS UPDATE plans p SET plan = f.plan FROM feed f WHERE f.id = p.id%s;
            ALTER TASK adding RESUME;
            ALTER TASK setting RESUME;
            """;

    assertThat(verify(graph.formatted(" AND f.plan <> p.plan")))
        .contains("Needs: nulls", "as if the root task were suspended meanwhile: " + line(6));
    assertThatThrownBy(() -> verify(graph.formatted("")))
        .hasMessageContainingAll(line(6), "INVALID_STATE");
  }

  @Test
  void aLoadBeforeItsTableGetsAColumnRanOnce() throws IOException {
    String script =
        TABLES
            + """
            INSERT INTO plans SELECT DISTINCT * FROM feed WHERE id > 0;
            ALTER TABLE plans ADD COLUMN seen TIMESTAMP_NTZ;
            MERGE INTO plans p USING feed f ON f.id = p.id WHEN MATCHED THEN UPDATE SET plan = f.plan
            WHEN NOT MATCHED THEN INSERT VALUES (f.id, f.plan, CURRENT_TIMESTAMP());
            """;

    assertThat(verify(script)).startsWith("PASSED");
  }

  @Test
  void aProcedureThatTheLoadNeverCallsCanFailButNotPass() throws IOException {
    String script =
        TABLES
            + """
            CREATE TABLE runs (ran_at TIMESTAMP_NTZ);
            CREATE PROCEDURE log_run() RETURNS INT AS BEGIN INSERT INTO runs VALUES (CURRENT_TIMESTAMP()); END;
            CREATE PROCEDURE load_plans() RETURNS INT AS BEGIN %s END;
            CALL log_run();
            """;

    assertThat(verify(script.formatted(RIGHT.replace("= p.id", "= p.id AND f.plan <> p.plan"))))
        .contains("Needs: nulls", "nothing calls load_plans, but it is run as if called");
    assertThatThrownBy(() -> verify(script.formatted(RIGHT)))
        .hasMessageContaining("The load never calls load_plans");
  }

  @Test
  void aLoadThatLosesFirstRowsAlsoSaysWhatWasSetAside() throws IOException {
    String script =
        """
        CREATE STAGE landing URL = 'your_url';
        CREATE TABLE feed (id INT, plan STRING, changed TIMESTAMP_NTZ);
        CREATE VIEW plans AS SELECT * FROM feed QUALIFY plan <> LAG(plan) OVER (PARTITION BY id ORDER BY changed);
        """;

    assertThat(verify(script))
        .contains("only a key's second change", "no bearing on the load: " + line(1));
  }

  @Test
  void tablesThatVariablesName() throws IOException {
    String load =
        RIGHT.replace("plans", "IDENTIFIER($dimension)").replace("feed", "IDENTIFIER($changes)");

    assertThat(verify(TABLES + "SET (dimension, changes) = ('plans', 'public.feed');\n" + load))
        .startsWith("PASSED")
        .contains("source feed: key id", "target plans: type 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "USE DATABASE shop; USE SCHEMA sales;",
        "USE shop.sales;",
        "CREATE SEQUENCE shop.\"Our keys\".numbers;",
        "CREATE DATABASE shop; CREATE TABLE audit.runs (id INT);"
      })
  void databasesAndSchemasAreTakenToExist(String start) throws IOException {
    assertThat(verify(start + "\n" + TABLES + RIGHT))
        .startsWith("PASSED")
        .contains("source feed: key id", "its database or schema is taken to exist: " + line(1));
  }

  @Test
  void aSchemaThatIsCreatedTooLateIsNamed() {
    String load = RIGHT.replace("feed", "sales.feed");

    assertThatThrownBy(() -> verify("USE SCHEMA sales;\n" + TABLES + "CREATE SCHEMA sales;" + load))
        .hasMessageContainingAll(line(1), "SALES does not exist");
  }

  private String line(int number) {
    return folder.resolve("load.sql") + ":" + number;
  }

  private String verify(String script) throws IOException {
    Path file = Files.writeString(folder.resolve("load.sql"), script);
    return Pipeline.read(file).seed(1).trials(4).exhaustive(2).verify().toString();
  }
}
