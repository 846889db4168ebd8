package dev.varve.sql.internal.scheduler;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;

import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;

class TaskContextTest {
  private final TestDatabase db = new TestDatabase().run("CREATE TABLE log (s STRING)");

  @Test
  void aTaskReadsWhatEarlierOnesReturned() {
    db.run(
        """
        CREATE TASK a CONFIG = '{"to": {"day": 3}}' AS CALL SYSTEM$SET_RETURN_VALUE('from a');
        CREATE TASK b AFTER a AS BEGIN
          LET s := SYSTEM$GET_PREDECESSOR_RETURN_VALUE() || ', ' || SYSTEM$CURRENT_USER_TASK_NAME();
          SYSTEM$LOG('info', s);
          CALL SYSTEM$SET_RETURN_VALUE(:s);
        END;
        CREATE TASK c AFTER b AS INSERT INTO log VALUES (SYSTEM$GET_PREDECESSOR_RETURN_VALUE()),
          (SYSTEM$GET_PREDECESSOR_RETURN_VALUE('A')), (SYSTEM$GET_TASK_GRAPH_CONFIG('to.day'));
        ALTER TASK b RESUME; ALTER TASK c RESUME; EXECUTE TASK a AWAIT;
        """);
    db.check("SELECT * FROM log").returns("from a, VARVE.PUBLIC.B", "from a", "3");
    db.check("SELECT return_value FROM TABLE(TASK_HISTORY(TASK_NAME => 'a'))").returns("from a");
    db.check("SELECT SYSTEM$SET_RETURN_VALUE('x')").fails(INVALID_STATE, "while a task runs");
  }

  @Test
  void theLastSuccessBoundsAnIncrementalLoad() {
    db.run(
        """
        CREATE TABLE divisor AS SELECT 1 AS n;
        CREATE TASK k SCHEDULE = '10 minutes' AS INSERT INTO log SELECT
          NVL(MINUTE(SYSTEM$TASK_RUNTIME_INFO('LAST_SUCCESSFUL_TASK_GRAPH_ORIGINAL_SCHEDULED_TIMESTAMP')::TIMESTAMP_LTZ), 0)
          || '-' || MINUTE(SYSTEM$TASK_RUNTIME_INFO('current_task_graph_original_scheduled_timestamp')::TIMESTAMP_LTZ)
          FROM divisor WHERE 1 / n = 1;
        ALTER TASK k RESUME; ALTER CLOCK ADVANCE '10 minutes';
        UPDATE divisor SET n = 0; ALTER CLOCK ADVANCE '10 minutes';
        UPDATE divisor SET n = 1; ALTER CLOCK ADVANCE '20 minutes';
        """);
    db.check("SELECT * FROM log").returns("0-10", "10-30", "30-40");
  }
}
