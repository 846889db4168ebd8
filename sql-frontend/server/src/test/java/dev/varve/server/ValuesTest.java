package dev.varve.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.util.Calendar;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every type, to and from Snowflake's JDBC driver. */
class ValuesTest extends Served {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          42                                       | INT              | NUMBER       | 42
          -12.5                                    | NUMBER(8,2)      | NUMBER       | -12.50
          99999999999999999999999999999999999999   | NUMBER           | NUMBER       | 99999999999999999999999999999999999999
          0.0000000001                             | NUMBER(38,10)    | NUMBER       | 0.0000000001
          0.1::FLOAT + 0.2::FLOAT                  | FLOAT            | DOUBLE       | 0.30000000000000004
          'キャベツ "🥬"'                           | VARCHAR          | VARCHAR      | キャベツ "🥬"
          TRUE                                     | BOOLEAN          | BOOLEAN      | TRUE
          FALSE                                    | BOOLEAN          | BOOLEAN      | FALSE
          '00FF'                                   | BINARY           | BINARY       | 00FF
          '9999-12-31'                             | DATE             | DATE         | 9999-12-31
          '1969-12-31'                             | DATE             | DATE         | 1969-12-31
          '23:59:58.5'                             | TIME             | TIME         | 23:59:58
          '2026-05-01 10:00:00.123'                | TIMESTAMP_NTZ    | TIMESTAMPNTZ | 2026-05-01 10:00:00.123
          '1969-12-31 23:59:59.5'                  | TIMESTAMP_NTZ    | TIMESTAMPNTZ | 1969-12-31 23:59:59.500
          '9999-12-31 23:59:59'                    | TIMESTAMP_NTZ(0) | TIMESTAMPNTZ | 9999-12-31 23:59:59.000
          '2026-05-01 10:00:00 +02:00'             | TIMESTAMP_LTZ(3) | TIMESTAMPLTZ | 2026-05-01 08:00:00.000 Z
          '2026-05-01 10:00:00 -03:30'             | TIMESTAMP_TZ     | TIMESTAMPTZ  | 2026-05-01 10:00:00.000 -0330
          PARSE_JSON('"a"')                        | VARIANT          | VARIANT      | "a"
          {}                                       | OBJECT           | OBJECT       | {}
          []                                       | ARRAY            | ARRAY        | []
          """)
  void resultKeepsTypeAndValue(String value, String type, String driversType, String text)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      ResultSet result =
          statement.executeQuery("SELECT (%s)::%s, NULL::%s".formatted(value, type, type));

      assertThat(result.getMetaData().getColumnTypeName(1)).isEqualTo(driversType);
      assertThat(Snowflake.rows(result)).containsExactly(text + " | null");
    }
  }

  @Test
  void extremesSurvive() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      ResultSet result =
          statement.executeQuery(
              """
              SELECT 'inf'::FLOAT, '-inf'::FLOAT, 'NaN'::FLOAT, NULL, {'a': [1]},
                '1969-12-31 23:59:59.000000001 +00:00'::TIMESTAMP_LTZ""");
      result.next();

      assertThat(result.getDouble(1)).isEqualTo(Double.POSITIVE_INFINITY);
      assertThat(result.getDouble(2)).isEqualTo(Double.NEGATIVE_INFINITY);
      assertThat(result.getDouble(3)).isNaN();
      assertThat(result.getObject(4)).isNull();
      assertThat(result.getString(5)).isEqualTo("{\n  \"a\": [\n    1\n  ]\n}");
      assertThat(result.getTimestamp(6).toInstant()).isEqualTo("1969-12-31T23:59:59.000000001Z");
    }
  }

  @Test
  void driverFollowsTheSessionsZoneAndFormats() throws SQLException {
    run("ALTER SESSION SET TIMEZONE = 'Asia/Tokyo', DATE_OUTPUT_FORMAT = 'DD.MM.YYYY'");

    assertThat(rows("SELECT CURRENT_TIMESTAMP(), CURRENT_DATE()"))
        .containsExactly("2026-01-01 09:00:00.000 +0900 | 01.01.2026");
  }

  /** Few machines are in this zone, and the driver's own default is the machine's. */
  @Test
  void driversObjectsShowTheSessionsZone() throws SQLException {
    run("ALTER SESSION SET TIMEZONE = 'Pacific/Kiritimati'");
    try (Statement statement = connection.createStatement()) {
      ResultSet result = statement.executeQuery("SELECT '2026-05-01 03:00'::TIMESTAMP_LTZ");
      result.next();

      assertThat(result.getTimestamp(1)).hasToString("2026-05-01 03:00:00.0");
      assertThat(result.getDate(1)).hasToString("2026-05-01");
      assertThat(result.getTime(1)).hasToString("03:00:00");
    }
  }

  @Test
  void driverForgetsAParameterThatIsUnset() throws SQLException {
    run(
        "ALTER SESSION SET JDBC_TREAT_DECIMAL_AS_INT = FALSE",
        "ALTER SESSION UNSET JDBC_TREAT_DECIMAL_AS_INT");
    try (Statement statement = connection.createStatement()) {
      ResultSet result = statement.executeQuery("SELECT 1");
      result.next();

      assertThat(result.getObject(1)).isEqualTo(1L);
    }
  }

  @Test
  void everyTypeCanBeBound() throws SQLException {
    try (PreparedStatement select =
        connection.prepareStatement("SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, PARSE_JSON(?):a")) {
      select.setLong(1, Long.MIN_VALUE);
      select.setBigDecimal(2, new BigDecimal("12.345"));
      select.setDouble(3, 1e-300);
      select.setString(4, "o'a \\ ?");
      select.setBoolean(5, true);
      select.setBytes(6, new byte[] {1, -1});
      select.setDate(7, Date.valueOf("1969-07-20"));
      select.setTime(8, new Time(36_000_000));
      select.setNull(9, Types.INTEGER);
      select.setString(10, "{\"a\": 1}");

      assertThat(Snowflake.rows(select.executeQuery()))
          .containsExactly(
              "-9223372036854775808 | 12.345 | 1.0E-300 | o'a \\ ? | TRUE | 01FF | 1969-07-20"
                  + " | 10:00:00 | null | 1");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "TIMESTAMP_NTZ, UTC,        2026-05-01 10:00:00.123456789 Z",
    "TIMESTAMP_LTZ, UTC,        2026-05-01 10:00:00.123456789 Z",
    "TIMESTAMP_TZ,  Asia/Tokyo, 2026-05-01 19:00:00.123456789 +0900"
  })
  void timestampsAreBoundToTheNanosecond(String type, String zone, String expected)
      throws SQLException {
    run("ALTER SESSION SET CLIENT_TIMESTAMP_TYPE_MAPPING = '" + type + "'");
    try (PreparedStatement select =
        connection.prepareStatement(
            "SELECT TO_CHAR(?::TIMESTAMP_TZ, 'YYYY-MM-DD HH24:MI:SS.FF9 TZHTZM')")) {
      select.setTimestamp(
          1,
          Timestamp.from(Instant.parse("2026-05-01T10:00:00.123456789Z")),
          Calendar.getInstance(TimeZone.getTimeZone(zone)));

      assertThat(Snowflake.rows(select.executeQuery())).containsExactly(expected);
    }
  }

  @Test
  void largeBatchIsOneStatement() throws SQLException {
    run("CREATE TABLE t (id INT, name STRING)");
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)")) {
      for (int id = 1; id <= 1000; id++) {
        insert.setInt(1, id);
        insert.setString(2, id % 2 == 0 ? null : "n" + id);
        insert.addBatch();
      }

      assertThat(insert.executeBatch()).hasSize(1000).containsOnly(1);
    }
    assertThat(rows("SELECT SUM(id), COUNT(name) FROM t")).containsExactly("500500 | 500");
  }

  @Test
  void failedBatchWritesNothing() throws SQLException {
    run("CREATE TABLE t (id INT)");
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
      insert.setString(1, "1");
      insert.addBatch();
      insert.setString(1, "two");
      insert.addBatch();

      assertThatThrownBy(insert::executeBatch).hasMessageContaining("two");
    }
    assertThat(rows("SELECT * FROM t")).isEmpty();
  }

  @Test
  void batchOfQueriesGivesEachItsOwnCount() throws SQLException {
    run("CREATE TABLE t (id INT)", "INSERT INTO t VALUES (1), (2)");
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO t SELECT -id FROM t WHERE id > ?")) {
      insert.setInt(1, 2);
      insert.addBatch();
      insert.setInt(1, 0);
      insert.addBatch();

      assertThat(insert.executeBatch()).containsExactly(0, 2);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"?", "? + 1"})
  void batchThatWouldOverwriteItselfIsRefused(String value) throws SQLException {
    run("CREATE TABLE t AS SELECT 7 AS id");
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT OVERWRITE INTO t VALUES (" + value + ")")) {
      for (int id = 1; id <= 2; id++) {
        insert.setInt(1, id);
        insert.addBatch();
      }

      assertThatThrownBy(insert::executeBatch).hasMessageContaining("not supported as a batch");
    }
    assertThat(rows("SELECT * FROM t")).containsExactly("7");
  }

  @Test
  void describingRunsNothing() throws SQLException {
    run("CREATE TABLE t (price NUMBER(8,2))");
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)");
        PreparedStatement select = connection.prepareStatement("SELECT * FROM t WHERE price > ?")) {
      ResultSetMetaData columns = select.getMetaData();

      assertThat(insert.getParameterMetaData().getParameterCount()).isEqualTo(1);
      assertThat(columns.getColumnName(1)).isEqualTo("PRICE");
      assertThat(columns.getPrecision(1)).isEqualTo(8);
      assertThat(columns.getScale(1)).isEqualTo(2);
    }
    assertThat(rows("SELECT * FROM t")).isEmpty();
  }

  @Test
  void largeResultArrivesWholeUnlessTheClientLimitsIt() throws SQLException {
    String sql = "SELECT SEQ4() FROM TABLE(GENERATOR(ROWCOUNT => 50000))";
    try (Statement limited = connection.createStatement()) {
      limited.setMaxRows(2);

      assertThat(Snowflake.rows(limited.executeQuery(sql))).containsExactly("0", "1");
    }
    assertThat(rows(sql)).hasSize(50_000).endsWith("49999");
  }
}
