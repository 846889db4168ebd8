package dev.varve.sql.internal.session;

import static dev.varve.sql.internal.error.ErrorCode.CONFLICTING_CHANGES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two TIMESTAMP_TZ of one instant are equal, but replacing one by the other is a change. */
class OffsetChangeTest {
  private static final String UTC = "'2025-01-01 00:00 +00:00'::TIMESTAMP_TZ";
  private static final String TOKYO = "'2025-01-01 09:00 +09:00'::TIMESTAMP_TZ";

  private final TestDatabase db = new TestDatabase();

  @ParameterizedTest
  @ValueSource(strings = {"%s", "OBJECT_CONSTRUCT('at', [%s])"})
  void streamsAndDynamicTablesSeeIt(String shape) {
    db.run(
        "CREATE TABLE t AS SELECT column1 AS id, %s AS v FROM VALUES (1), (2)"
            .formatted(shape.formatted(UTC)),
        """
        CREATE VIEW w AS SELECT * FROM t;
        CREATE STREAM of_table ON TABLE t; CREATE STREAM of_view ON VIEW w;
        CREATE DYNAMIC TABLE copy TARGET_LAG = DOWNSTREAM WAREHOUSE = wh AS SELECT v FROM t
        """,
        "UPDATE t SET v = %s WHERE id = 2".formatted(shape.formatted(TOKYO)),
        "ALTER DYNAMIC TABLE copy REFRESH");

    db.check("SELECT id, METADATA$ISUPDATE FROM of_table").returns("2 | true", "2 | true");
    db.check("SELECT id, METADATA$ISUPDATE FROM of_view").returns("2 | true", "2 | true");
    db.check("SELECT COUNT(DISTINCT v), COUNT(DISTINCT v::STRING) FROM copy").returns("1 | 2");

    db.run("DELETE FROM t WHERE id = 2; ALTER DYNAMIC TABLE copy REFRESH");
    assertThat(db.rows("SELECT v FROM copy")).isEqualTo(db.rows("SELECT v FROM t"));
  }

  @Test
  void itStartsAVersionOrIsAConflict() {
    String apply = "APPLY SNAPSHOT INTO dim FROM (SELECT 1 AS id, %s AS v) KEYS (id) AS OF %d";
    db.run(apply.formatted(UTC, 1), apply.formatted(TOKYO, 2));

    db.check("SELECT v FROM dim ORDER BY valid_from")
        .returns("2025-01-01 00:00:00 Z", "2025-01-01 09:00:00 +09:00");
    db.check(apply.formatted(UTC, 2)).fails(CONFLICTING_CHANGES);
  }
}
