package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

/** Scripts that must not be taken for what they resemble. */
class UnusualScriptTest {
  @Test
  void randomValuesAreRefusedAndNotBlamedOnTheLoad() {
    String sql =
        """
        CREATE TABLE gauges (gauge INT, depth INT, taken TIMESTAMP_NTZ);
        CREATE TABLE readings LIKE gauges;
        INSERT INTO readings SELECT gauge, depth + UNIFORM(1, 999, RANDOM()), taken FROM gauges;
        TRUNCATE gauges;
        CREATE VIEW levels AS SELECT *, LEAD(taken) OVER (PARTITION BY gauge ORDER BY taken) AS until FROM readings;
        """;

    assertThatThrownBy(() -> Pipeline.of(sql).verify()).hasMessageContaining("calls RANDOM");
  }

  @Test
  void aViewThatChangesBetweenTwoLoadsIsRefused() {
    String sql =
        """
        CREATE TABLE lockers (locker INT, tenant STRING);
        CREATE TABLE leases LIKE lockers;
        CREATE VIEW picked AS SELECT * FROM lockers WHERE FALSE;
        UPDATE leases l SET tenant = p.tenant FROM picked p WHERE p.locker = l.locker;
        CREATE OR REPLACE VIEW picked AS SELECT * FROM lockers;
        INSERT INTO leases SELECT * FROM picked WHERE locker NOT IN (SELECT locker FROM leases);
        TRUNCATE lockers;
        """;

    assertThatThrownBy(() -> Pipeline.of(sql).verify())
        .hasMessageContaining("replaces a view that the load reads");
  }

  @Test
  void aLoadThatOnlyClosesWhatTheFirstLoadMadeFails() {
    String sql =
        """
        CREATE TABLE lockers (locker INT, tenant STRING);
        CREATE TABLE leases (locker INT, tenant STRING, since TIMESTAMP_NTZ, until TIMESTAMP_NTZ);
        INSERT INTO lockers VALUES (70, 'Ines');
        INSERT INTO leases SELECT *, CURRENT_TIMESTAMP, NULL FROM lockers;
        UPDATE lockers SET tenant = 'Omar' WHERE locker = 70;
        MERGE INTO leases l
        USING (SELECT k.* FROM lockers k JOIN leases o USING (locker) WHERE o.until IS NULL AND o.tenant <> k.tenant) k
        ON k.locker = l.locker AND l.until IS NULL
        WHEN MATCHED THEN UPDATE SET until = CURRENT_TIMESTAMP
        WHEN NOT MATCHED THEN INSERT VALUES (k.locker, k.tenant, CURRENT_TIMESTAMP, NULL);
        """;

    assertThat(Pipeline.of(sql).seed(1).trials(5).verify().toString())
        .startsWith("FAILED with 1 changes")
        .contains("only the script's first load gives a new key a row");
  }

  @Test
  void aWatermarkThatNeedsTheFirstLoadIsNotSaidToLoseNewKeys() {
    String sql =
        """
        CREATE TABLE lockers (locker INT, tenant STRING, seen TIMESTAMP_NTZ);
        CREATE TABLE leases LIKE lockers;
        INSERT INTO leases SELECT * FROM lockers;
        CREATE TASK reload SCHEDULE = '5 MINUTE' AS
        INSERT INTO leases SELECT * FROM lockers WHERE seen > (SELECT MAX(seen) FROM leases);
        """;

    assertThatThrownBy(() -> Pipeline.of(sql).verify()).hasMessageContaining("No row");
  }
}
