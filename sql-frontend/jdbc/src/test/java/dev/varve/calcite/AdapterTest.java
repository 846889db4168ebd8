package dev.varve.calcite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.testing.JdbcRows;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.calcite.adapter.java.ReflectiveSchema;
import org.apache.calcite.jdbc.CalciteConnection;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stock Calcite, reading a Varve database beside a schema of Java objects. */
public class AdapterTest {
  private static final String CALCITE =
      "jdbc:calcite:schemaFactory=dev.varve.calcite.VarveSchemaFactory;schema=V;";

  private static Connection varve;
  private static Connection calcite;

  /** The other source. Calcite reads it by reflection. */
  public static final class Shop {
    public final Sale[] sales = {
      new Sale(1, "2026-02-01", 10), new Sale(1, "2026-04-01", 20), new Sale(2, "2026-04-01", 5)
    };
  }

  /** A row of the other source. */
  public static final class Sale {
    public final long customer;
    public final String sold;
    public final int amount;

    Sale(long customer, String sold, int amount) {
      this.customer = customer;
      this.sold = sold;
      this.amount = amount;
    }
  }

  @BeforeAll
  static void mount() throws SQLException {
    varve = DriverManager.getConnection("jdbc:varve:mem:adapter;clock=2026-01-01T00:00:00");
    run(
        """
        CREATE TABLE dim (id INT, tier STRING, valid_from DATE, valid_to DATE,
          PERIOD FOR validity (valid_from, valid_to), PRIMARY KEY (id, validity WITHOUT OVERLAPS));
        INSERT INTO dim VALUES (1, 'basic', '2026-01-01', '2026-03-01'), (1, 'gold', '2026-03-01', NULL),
          (2, 'basic', '2026-02-01', NULL);
        CREATE TABLE event (id INT, name STRING, price NUMBER(38,2), seen TIMESTAMP);
        INSERT INTO event VALUES (1, 'a', 1.5, '2026-01-01 00:00:00.000'), (2, 'b', 2.5, '2026-01-01 00:00:00.001999'),
          (3, 'a ', NULL, '2026-01-01 00:00:00.002'), (4, NULL, 4, NULL);
        CREATE VIEW trap AS SELECT id, seen, 6 / (id - 2) AS risky FROM event;
        """);
    calcite = DriverManager.getConnection(CALCITE + "schema.database=adapter");
    calcite
        .unwrap(CalciteConnection.class)
        .getRootSchema()
        .add("SHOP", new ReflectiveSchema(new Shop()));
  }

  @AfterAll
  static void close() throws SQLException {
    calcite.close();
    varve.close();
  }

  @Test
  void joinsAHistoryWithAnotherSource() throws SQLException {
    assertThat(
            rows(
                """
        SELECT d.tier, SUM(s."amount") FROM shop."sales" s JOIN dim d ON d.id = s."customer"
          AND d.valid_from <= CAST(s."sold" AS DATE)
          AND (d.valid_to IS NULL OR CAST(s."sold" AS DATE) < d.valid_to)
        GROUP BY d.tier ORDER BY 1"""))
        .containsExactly("basic | 15", "gold | 20");
  }

  @Test
  void readsOnlyTheWantedColumnsAndRows() throws SQLException {
    assertThatThrownBy(() -> rows("SELECT risky FROM trap"))
        .hasStackTraceContaining("DIVISION_BY_ZERO");

    assertThat(rows("SELECT id FROM trap")).hasSize(4);
    assertThat(rows("SELECT risky FROM trap WHERE id IN (1, 3)"))
        .containsExactly("-6.000000", "6.000000");
    assertThat(rows("SELECT risky FROM trap WHERE seen > TIMESTAMP '2026-01-01 00:00:00.001'"))
        .containsExactly("6.000000");
  }

  /** Under LIMIT no filter reaches the scan, so there Calcite itself is the judge. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "seen = TIMESTAMP '2026-01-01 00:00:00.001'",
        "seen <> TIMESTAMP '2026-01-01 00:00:00.001'",
        "seen <= TIMESTAMP '2026-01-01 00:00:00.001'",
        "TIMESTAMP '2026-01-01 00:00:00.001' <= seen",
        "name = 'a' OR price IS NULL",
        "CAST(name AS VARCHAR(1)) = 'a'",
        "price BETWEEN 2 AND 4.0",
        "id > 1.5 AND UPPER(name) = 'B'",
        "id NOT IN (1, 2) OR name > 'a'"
      })
  void pushedFiltersKeepTheRowsThatCalciteWould(String filter) throws SQLException {
    assertThat(rows("SELECT id FROM event WHERE " + filter))
        .isNotEmpty()
        .isEqualTo(rows("SELECT id FROM (SELECT * FROM event LIMIT 100) WHERE " + filter));
  }

  @Test
  void readsChangesAndStreamsWithoutConsumingThem() throws SQLException {
    run(
        """
        CREATE TABLE stock (id INT, qty INT) CHANGE_TRACKING = TRUE;
        INSERT INTO stock VALUES (1, 5);
        CREATE STREAM moves ON TABLE stock;
        ALTER CLOCK SET '2026-01-01 02:00:00';
        UPDATE stock SET qty = 7;
        ALTER CLOCK SET '2026-01-01 04:00:00';
        INSERT INTO stock VALUES (2, 1);
        """);
    String select = "SELECT qty, \"METADATA$ACTION\" FROM ";

    assertThat(
            rows(select + "TABLE(CHANGES('stock', '2026-01-01 01:00:00', '2026-01-01 03:00:00'))"))
        .containsExactlyInAnyOrder("5 | DELETE", "7 | INSERT");
    assertThat(rows(select + "TABLE(CHANGES('stock', '2026-01-01 03:00:00')) WHERE id = 2"))
        .containsExactly("1 | INSERT");
    assertThat(rows(select + "moves")).hasSize(3).isEqualTo(rows(select + "moves"));
  }

  @Test
  void convertsEveryTypeAndRefusesANumberThatDoesNotFit() throws SQLException {
    run(
        """
        CREATE TABLE kinds AS SELECT TRUE b, 1.5::FLOAT f, X'0A' x, TIME '10:00:00.5' t,
          '2026-01-01 09:00:00 +0900'::TIMESTAMP_TZ z, {'a': 1} o, 1e30 big""");

    assertThat(rows("SELECT b, f, x, t, z, o FROM kinds"))
        .containsExactly("true | 1.5 | 0a | 10:00:00.500 | 2026-01-01 00:00:00.000 | {\"a\":1}");
    assertThatThrownBy(() -> rows("SELECT big FROM kinds"))
        .hasStackTraceContaining("in column BIG does not fit Calcite's BIGINT");
  }

  @Test
  void aBrokenViewOrAStaleStreamFailsOnlyItsOwnScans() throws SQLException {
    run(
        "CREATE TABLE gone (n INT); CREATE VIEW broken AS SELECT n FROM gone; CREATE STREAM stale ON TABLE gone; DROP TABLE gone");

    assertThat(JdbcRows.of(calcite.getMetaData().getColumns(null, "V", null, null), "TABLE_NAME"))
        .contains("DIM", "BROKEN", "STALE");
    assertThatThrownBy(() -> rows("SELECT * FROM broken"))
        .hasStackTraceContaining("GONE does not exist");
    assertThatThrownBy(() -> rows("SELECT * FROM stale")).hasStackTraceContaining("STALE_STREAM");
  }

  @Test
  void explainsBadOperands() {
    assertThatThrownBy(() -> DriverManager.getConnection(CALCITE + "schema.database=absent"))
        .hasStackTraceContaining("Connect to jdbc:varve:mem:absent first");
    assertThatThrownBy(() -> DriverManager.getConnection(CALCITE + "schema.db=adapter"))
        .hasStackTraceContaining("database and namespace, not db");
  }

  private static void run(String script) throws SQLException {
    try (Statement statement = varve.createStatement()) {
      statement.execute(script);
    }
  }

  private static List<String> rows(String query) throws SQLException {
    return JdbcRows.query(calcite, query);
  }
}
