package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A graph of tasks runs as its script leaves it, unless the script never starts it. */
class SuspendedTaskTest {
  private static final String GRAPH =
      """
      CREATE TABLE export (id INT PRIMARY KEY, plan STRING);
      CREATE TABLE plans (id INT, plan STRING);
      CREATE TASK add_rows SCHEDULE = '1 MINUTE' AS
      INSERT INTO plans SELECT * FROM export WHERE id NOT IN (SELECT id FROM plans);
      CREATE TASK set_rows AFTER add_rows AS UPDATE plans p SET plan = e.plan FROM export e WHERE e.id = p.id;
      """;

  @Test
  void aTaskThatAStartedGraphLacksDoesNotRun() {
    assertThat(verify(GRAPH + "ALTER TASK add_rows RESUME;").toString())
        .startsWith("FAILED")
        .contains("the task set_rows suspended, so its graph runs without it");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ALTER TASK set_rows RESUME; ALTER TASK add_rows RESUME;",
        "SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('add_rows');"
      })
  void aWholeGraphRuns(String start) {
    assertThat(verify(GRAPH + start).toString()).startsWith("PASSED").doesNotContain("suspended");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ALTER TASK add_rows RESUME; ALTER TASK add_rows SUSPEND;"})
  void aGraphThatIsNotStartedRunsAsIfItWere(String end) {
    assertThat(verify(GRAPH + end).toString())
        .startsWith("PASSED")
        .contains("the task add_rows suspended, but it is run as if resumed");
  }

  @Test
  void aGraphThatLacksItsTaskForDeletionsDoesNotPass() {
    String script =
        GRAPH
            + """
            CREATE TASK drop_rows AFTER set_rows AS DELETE FROM plans WHERE id NOT IN (SELECT id FROM export);
            ALTER TASK set_rows RESUME;
            ALTER TASK add_rows RESUME;
            """;

    assertThatThrownBy(() -> verify(script))
        .hasMessageContaining("A task that writes plans never runs");
  }

  @Test
  void aGraphRunsBeforeTheLoadThatReadsWhatItsLastTaskFills() {
    String script =
        """
        CREATE TABLE export (id INT PRIMARY KEY, plan STRING);
        CREATE TABLE cleansed (id INT, plan STRING);
        CREATE TABLE plans (id INT, plan STRING);
        CREATE TASK clear SCHEDULE = '1 MINUTE' AS TRUNCATE cleansed;
        CREATE TASK fill AFTER clear AS INSERT INTO cleansed SELECT * FROM export;
        MERGE INTO plans p USING cleansed c ON c.id = p.id WHEN MATCHED THEN UPDATE SET plan = c.plan
        WHEN NOT MATCHED THEN INSERT VALUES (c.id, c.plan);
        """;

    assertThat(verify(script).toString()).startsWith("PASSED").contains("target plans");
  }

  @Test
  void aTableWhoseOnlyTaskNeverRunsIsBlamedOnIt() {
    String script =
        """
        CREATE TABLE export (id INT PRIMARY KEY, plan STRING);
        CREATE TABLE plans LIKE export;
        CREATE TASK begin_day SCHEDULE = '1 MINUTE' AS SELECT 1;
        CREATE TASK fill AFTER begin_day AS INSERT OVERWRITE INTO plans SELECT * FROM export;
        ALTER TASK begin_day RESUME;
        """;

    assertThatThrownBy(() -> verify(script))
        .hasMessageContaining("a task that writes it is never resumed");
  }

  private static Verdict verify(String script) {
    return Pipeline.of(script).seed(1).trials(4).exhaustive(2).verify();
  }
}
