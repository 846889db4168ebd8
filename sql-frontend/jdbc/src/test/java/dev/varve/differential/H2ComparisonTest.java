package dev.varve.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code -Dvarve.seeds=1000} searches further than the build does. */
class H2ComparisonTest {
  private static final int QUERIES_PER_SEED = 60;
  private static final int WRITES_PER_SEED = 25;

  private Connection varve;
  private Connection h2;

  static LongStream seeds() {
    return LongStream.rangeClosed(1, Long.getLong("varve.seeds", 12));
  }

  @BeforeEach
  void open() throws SQLException {
    varve = DriverManager.getConnection("jdbc:varve:mem:");
    h2 =
        DriverManager.getConnection(
            "jdbc:h2:mem:;DEFAULT_NULL_ORDERING=HIGH;OPTIMIZE_REUSE_RESULTS=FALSE");
  }

  @AfterEach
  void close() throws SQLException {
    varve.close();
    h2.close();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void queriesGiveTheSameRows(long seed) throws SQLException {
    RandomQueries random = load(seed);
    int withRows = 0;
    for (int i = 0; i < QUERIES_PER_SEED; i++) {
      String query = random.query();
      List<String> expected = rows(h2, RandomQueries.forH2(query));
      assertThat(rows(varve, query)).as("seed %d: %s", seed, query).isEqualTo(expected);
      withRows += expected.isEmpty() ? 0 : 1;
    }
    assertThat(withRows).as("queries that found rows").isGreaterThan(QUERIES_PER_SEED / 4);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void writesLeaveTheSameRows(long seed) throws SQLException {
    RandomQueries random = load(seed);
    String all = "SELECT * FROM many ORDER BY k, a, b, s, d";
    int written = 0;
    for (int i = 0; i < WRITES_PER_SEED; i++) {
      String write = random.write();
      int expected = update(h2, write);
      assertThat(update(varve, write)).as("seed %d: %s", seed, write).isEqualTo(expected);
      assertThat(rows(varve, all)).as("seed %d: %s", seed, write).isEqualTo(rows(h2, all));
      written += expected;
    }
    assertThat(written).as("rows written").isPositive();
  }

  /** H2 has no FULL JOIN, so it is given the left join and the right rows without a partner. */
  @ParameterizedTest
  @MethodSource("seeds")
  void aFullJoinIsALeftJoinAndTheRest(long seed) throws SQLException {
    load(seed);
    for (String on :
        List.of(
            "x.a = y.a", "x.s = y.s AND x.b < y.b", "x.d > y.d AND y.k > 40", "x.a + y.a = 3")) {
      String full = "SELECT x.k, y.k FROM several x FULL JOIN many y ON %s ORDER BY 1, 2";
      String parts =
          """
          SELECT x.k, y.k FROM several x LEFT JOIN many y ON %1$s
          UNION ALL SELECT NULL, y.k FROM many y WHERE NOT EXISTS (SELECT 1 FROM several x WHERE %1$s)
          ORDER BY 1, 2
          """;
      assertThat(rows(varve, full.formatted(on))).as(on).isEqualTo(rows(h2, parts.formatted(on)));
    }
  }

  /** The optimizer rewrites some of these, and must leave the others alone. */
  @ParameterizedTest
  @MethodSource("seeds")
  void joinsOnAnInequalityGiveTheSameRows(long seed) throws SQLException {
    load(seed);
    for (String join : List.of("JOIN", "LEFT JOIN")) {
      for (String on :
          List.of(
              "x.a = y.a AND x.b < y.b",
              "y.b <= x.b AND y.s IS NOT DISTINCT FROM x.s",
              "x.b + 1 >= y.b AND y.k > 20",
              "y.b > x.b AND y.a <> x.a")) {
        for (String shape :
            List.of(
                "SELECT x.a, MIN(y.b), MAX(x.b) FROM %s GROUP BY x.a ORDER BY 1",
                "SELECT x.k, MAX(y.b) FROM %s GROUP BY x.k ORDER BY 1",
                "SELECT x.k, MIN(y.b), MAX(y.b), COUNT(*) FROM %s GROUP BY x.k ORDER BY 1",
                "SELECT y.a, MIN(y.b) FROM %s GROUP BY y.a ORDER BY 1",
                "SELECT x.k, y.k FROM %s WHERE y.d IS NULL ORDER BY 1, 2")) {
          String query = shape.formatted("several x " + join + " many y ON " + on);
          assertThat(rows(varve, query)).as(query).isEqualTo(rows(h2, query));
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void innerJoinsAroundOtherStepsGiveTheSameRows(long seed) throws SQLException {
    load(seed);
    String pairs = "(SELECT y.k, x.a + 1 AS a, y.b FROM several x JOIN many y ON x.a = y.a) p";
    String outer =
        "several x JOIN many p ON x.a = p.a LEFT JOIN several y ON y.b = p.b AND y.a > x.b";
    for (String from :
        List.of(
            pairs + " JOIN several z ON z.b = p.b",
            "several z JOIN " + pairs + " ON z.b = p.b",
            pairs + " JOIN several z ON z.b = p.a",
            outer + " JOIN several z ON z.b = x.b",
            outer + " JOIN several z ON z.b = x.b AND (z.a = y.a OR y.k IS NULL)")) {
      String query = "SELECT p.k, p.a, p.b, z.k FROM " + from + " ORDER BY 1, 2, 3, 4";
      assertThat(rows(varve, query)).as(query).isEqualTo(rows(h2, query));
    }
  }

  private RandomQueries load(long seed) throws SQLException {
    RandomQueries random = new RandomQueries(new Dice(seed));
    for (String sql : random.setUp()) {
      update(varve, sql);
      update(h2, sql);
    }
    return random;
  }

  private static int update(Connection database, String sql) throws SQLException {
    try (Statement statement = database.createStatement()) {
      return statement.executeUpdate(sql);
    } catch (SQLException e) {
      throw new SQLException(sql, e);
    }
  }

  private static List<String> rows(Connection database, String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = database.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        List<String> cells = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          Object cell = result.getObject(i);
          cells.add(
              cell instanceof Number
                  ? new BigDecimal(cell.toString()).stripTrailingZeros().toPlainString()
                  : String.valueOf(cell));
        }
        rows.add(String.join("|", cells));
      }
    } catch (SQLException e) {
      throw new SQLException(query, e);
    }
    return rows;
  }
}
