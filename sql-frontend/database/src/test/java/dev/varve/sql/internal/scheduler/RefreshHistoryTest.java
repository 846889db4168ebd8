package dev.varve.sql.internal.scheduler;

import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;

class RefreshHistoryTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE a (id INT); CREATE TABLE b (id INT);
              CREATE DYNAMIC TABLE up TARGET_LAG = DOWNSTREAM WAREHOUSE = w AS SELECT * FROM a;
              CREATE DYNAMIC TABLE down TARGET_LAG = DOWNSTREAM WAREHOUSE = w
                AS SELECT * FROM up UNION ALL SELECT * FROM b
              """);

  @Test
  void namesTheInputsThatChangedAndTheLastDependency() {
    db.run(
        "ALTER CLOCK SET '2026-01-01 01:00'; INSERT INTO a VALUES (1); ALTER DYNAMIC TABLE down REFRESH");
    db.run("ALTER CLOCK SET '2026-01-01 02:00'; ALTER DYNAMIC TABLE down REFRESH");

    db.check(
            """
            SELECT name, inputs_with_changed_data, last_completed_dependency:qualified_name::STRING
            FROM TABLE(DYNAMIC_TABLE_REFRESH_HISTORY()) WHERE refresh_trigger = 'MANUAL' ORDER BY data_timestamp, name
            """)
        .returns(
            """
            DOWN | [{"kind":"DYNAMIC_TABLE","name":"VARVE.PUBLIC.UP"}] | VARVE.PUBLIC.UP
            UP | [{"kind":"TABLE","name":"VARVE.PUBLIC.A"}] | NULL
            DOWN | NULL | VARVE.PUBLIC.UP
            UP | NULL | NULL
            """);
  }

  @Test
  void withoutAStartItCoversTheDayBeforeItsEnd() {
    db.run("ALTER CLOCK SET '2026-01-03'; ALTER DYNAMIC TABLE up REFRESH");

    db.check(
            "SELECT refresh_trigger FROM TABLE(DYNAMIC_TABLE_REFRESH_HISTORY(DATA_TIMESTAMP_END => CURRENT_TIMESTAMP()))")
        .returns("MANUAL");
  }
}
