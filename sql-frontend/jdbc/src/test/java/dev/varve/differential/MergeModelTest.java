package dev.varve.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

/** Random MERGEs through JDBC, against nested loops over lists. */
class MergeModelTest {
  private static final String MERGE =
      """
      MERGE INTO t USING s ON t.k = s.k
        WHEN MATCHED AND s.v = 0 THEN DELETE
        WHEN MATCHED AND s.v < t.v THEN UPDATE SET v = t.v - s.v
        WHEN MATCHED AND s.v = 5 THEN UPDATE SET k = t.k + 1
        WHEN NOT MATCHED AND v > 1 THEN INSERT VALUES (k, v * 2)
      """;

  private record Row(Integer k, int v) {}

  @Property(tries = 40, seed = "1")
  void mergeDoesWhatNestedLoopsDo(@ForAll long seed) throws SQLException {
    Random random = new Random(seed);
    try (Connection db = DriverManager.getConnection("jdbc:varve:mem:");
        Statement sql = db.createStatement()) {
      sql.execute("CREATE TABLE t (k INT, v INT)");
      sql.execute("CREATE TABLE s (k INT, v INT)");
      List<Row> target = load(db, "t", random, 80);
      for (int round = 0; round < 8; round++) {
        sql.execute("DELETE FROM s");
        List<Row> expected = merge(target, load(db, "s", random, 14));
        Statistics.collect(expected == null);
        if (expected == null) {
          assertThatThrownBy(() -> sql.execute(MERGE)).hasMessageStartingWith("AMBIGUOUS_MERGE");
        } else {
          sql.execute(MERGE);
          target = expected;
        }
        assertThat(read(sql)).containsExactlyInAnyOrderElementsOf(target);
      }
    }
    Statistics.coverage(ambiguous -> ambiguous.check(true).count(count -> count > 5));
  }

  /** The target afterwards, or null if the MERGE is ambiguous. */
  private static List<Row> merge(List<Row> target, List<Row> source) {
    List<Row> result = new ArrayList<>();
    for (Row t : target) {
      List<Row> updates = new ArrayList<>();
      boolean deleted = false;
      for (Row s : source.stream().filter(s -> matches(t, s)).toList()) {
        if (s.v == 0) {
          deleted = true;
        } else if (s.v < t.v) {
          updates.add(new Row(t.k, t.v - s.v));
        } else if (s.v == 5) {
          updates.add(new Row(t.k + 1, t.v));
        }
      }
      if (updates.size() + (deleted ? 1 : 0) > 1) {
        return null;
      }
      if (!deleted) {
        result.add(updates.isEmpty() ? t : updates.get(0));
      }
    }
    for (Row s : source) {
      if (s.v > 1 && target.stream().noneMatch(t -> matches(t, s))) {
        result.add(new Row(s.k, s.v * 2));
      }
    }
    return result;
  }

  private static boolean matches(Row t, Row s) {
    return t.k != null && t.k.equals(s.k);
  }

  private static List<Row> load(Connection db, String table, Random random, int most)
      throws SQLException {
    List<Row> rows = new ArrayList<>();
    try (PreparedStatement insert =
        db.prepareStatement("INSERT INTO " + table + " VALUES (?, ?)")) {
      for (int count = random.nextInt(most); count > 0; count--) {
        Row row = new Row(random.nextInt(9) == 0 ? null : random.nextInt(40), random.nextInt(6));
        insert.setObject(1, row.k);
        insert.setInt(2, row.v);
        insert.executeUpdate();
        rows.add(row);
      }
    }
    return rows;
  }

  private static List<Row> read(Statement sql) throws SQLException {
    List<Row> rows = new ArrayList<>();
    try (ResultSet result = sql.executeQuery("SELECT * FROM t")) {
      while (result.next()) {
        rows.add(new Row(result.getObject(1, Integer.class), result.getInt(2)));
      }
    }
    return rows;
  }
}
