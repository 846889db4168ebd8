package dev.varve.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.varve.testing.JdbcRows;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ValuesTest {
  private Connection db;

  @BeforeEach
  void open() throws SQLException {
    db = DriverManager.getConnection("jdbc:varve:mem:");
  }

  @AfterEach
  void close() throws SQLException {
    db.close();
  }

  private ResultSet row(String items) throws SQLException {
    ResultSet rows = db.createStatement().executeQuery("SELECT " + items);
    assertThat(rows.next()).isTrue();
    return rows;
  }

  static Stream<Arguments> roundTrips() {
    return Stream.of(
        arguments("BOOLEAN", Types.BOOLEAN, true),
        arguments("INT", Types.BIGINT, Long.MIN_VALUE),
        arguments("INT", Types.BIGINT, 7),
        arguments("INT", Types.BIGINT, BigInteger.TEN.pow(37)),
        arguments("NUMBER(10,2)", Types.DECIMAL, new BigDecimal("1.50")),
        arguments("FLOAT", Types.DOUBLE, Double.NEGATIVE_INFINITY),
        arguments("FLOAT", Types.DOUBLE, 0.1f),
        arguments("STRING", Types.VARCHAR, "湖 \\ '"),
        arguments("BINARY", Types.BINARY, new byte[] {0, -1}),
        arguments("DATE", Types.DATE, LocalDate.of(9999, 12, 31)),
        arguments("DATE", Types.DATE, Date.valueOf("1969-12-31")),
        arguments("TIME", Types.TIME, LocalTime.of(1, 2, 3, 123_456_789)),
        arguments("TIME", Types.TIME, Time.valueOf("23:59:59")),
        arguments(
            "TIMESTAMP", Types.TIMESTAMP, LocalDateTime.parse("2026-03-08T02:30:00.123456789")),
        arguments("TIMESTAMP", Types.TIMESTAMP, Timestamp.valueOf("1969-12-31 23:59:59.999999999")),
        arguments(
            "TIMESTAMP_LTZ",
            Types.TIMESTAMP_WITH_TIMEZONE,
            Instant.parse("2026-01-01T00:00:00.000000001Z")),
        arguments(
            "TIMESTAMP_TZ",
            Types.TIMESTAMP_WITH_TIMEZONE,
            OffsetDateTime.parse("2026-01-01T09:00+05:30")));
  }

  @ParameterizedTest
  @MethodSource("roundTrips")
  void aValueComesBackAsItWentIn(String type, int jdbcType, Object value) throws Exception {
    db.createStatement().execute("CREATE TABLE t (v " + type + ")");
    PreparedStatement insert = db.prepareStatement("INSERT INTO t VALUES (?), (?)");
    insert.setObject(1, value);
    insert.setNull(2, jdbcType);
    insert.execute();

    ResultSet rows = row("v FROM t ORDER BY v IS NULL");
    assertThat(rows.getObject(1, value.getClass())).isEqualTo(value);
    assertThat(rows.getMetaData().getColumnType(1)).isEqualTo(jdbcType);
    assertThat(rows.getObject(1))
        .isInstanceOf(
            value instanceof BigInteger
                ? BigDecimal.class
                : Class.forName(rows.getMetaData().getColumnClassName(1)));
    assertThat(rows.next()).isTrue();
    assertThat(rows.getObject(1, value.getClass())).isNull();
    assertThat(rows.wasNull()).isTrue();
  }

  @Test
  void textIsWhatTheSessionPrints() throws SQLException {
    assertThat(
            JdbcRows.query(
                db,
                "SELECT TRUE, 5::NUMBER(5,2), X'0a', TIMESTAMP '2026-01-02 03:04:05', 'a'::VARIANT, [1]"))
        .containsExactly("TRUE | 5.00 | 0A | 2026-01-02 03:04:05.000 | \"a\" | [\n  1\n]");
  }

  @Test
  void gettersConvertButNeverRound() throws SQLException {
    ResultSet rows =
        row("' 12 ', 1.5 AS half, 300, PARSE_JSON('2.5'), PARSE_JSON('null'), NULL, 2::FLOAT");

    assertThat(rows.getInt(1)).isEqualTo(12);
    assertThat(rows.getDouble(2)).isEqualTo(1.5);
    assertThatThrownBy(() -> rows.getLong(2))
        .isInstanceOf(SQLDataException.class)
        .hasMessageContaining("column HALF: 1.5 does not fit a Java Long");
    assertThatThrownBy(() -> rows.getByte(3)).isInstanceOf(SQLDataException.class);
    assertThatThrownBy(() -> rows.getDate(3)).isInstanceOf(SQLException.class);
    assertThat(rows.getBigDecimal(4)).isEqualByComparingTo("2.5");
    assertThat(rows.getBigDecimal(5)).isNull();
    assertThat(rows.getInt(6)).isZero();
    assertThat(rows.getLong(7)).isEqualTo(2);
  }

  @Test
  void anInstantIsSeenInTheSessionsZone() throws SQLException {
    db.createStatement().execute("ALTER SESSION SET TIMEZONE = 'Asia/Tokyo'");
    ResultSet rows = row("'2026-01-01 00:00:00 +0000'::TIMESTAMP_LTZ");

    assertThat(rows.getObject(1)).hasToString("2026-01-01T09:00+09:00");
    assertThat(rows.getObject(1, LocalDateTime.class)).hasToString("2026-01-01T09:00");
    assertThat(rows.getTimestamp(1).toInstant()).hasToString("2026-01-01T00:00:00Z");
  }

  @Test
  void aCalendarPlacesAWallClockTime() throws SQLException {
    Calendar tokyo = new GregorianCalendar(TimeZone.getTimeZone(ZoneId.of("Asia/Tokyo")));
    Timestamp midnight = Timestamp.from(Instant.parse("2026-01-01T00:00:00Z"));
    PreparedStatement query = db.prepareStatement("SELECT ?");
    query.setTimestamp(1, midnight, tokyo);
    ResultSet rows = query.executeQuery();

    assertThat(rows.next()).isTrue();
    assertThat(rows.getString(1)).isEqualTo("2026-01-01 09:00:00.000");
    assertThat(rows.getTimestamp(1, tokyo)).isEqualTo(midnight);
  }

  @Test
  void aParameterIsConvertedToTheTypeAskedFor() throws SQLException {
    PreparedStatement query = db.prepareStatement("SELECT ?, ?, ?");
    query.setObject(1, "2026-01-02", JDBCType.DATE);
    query.setObject(2, "1.25", Types.DECIMAL);
    query.setObject(3, 1.256, Types.DECIMAL, 2);

    assertThat(query.getMetaData().getColumnTypeName(1)).isEqualTo("DATE");
    assertThat(JdbcRows.of(query.executeQuery())).containsExactly("2026-01-02 | 1.25 | 1.26");
    assertThatThrownBy(() -> query.setObject(1, List.of()))
        .hasMessageContaining("No SQL type holds");
  }
}
