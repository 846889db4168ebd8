package dev.varve.sql.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.varve.testing.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random writes and transactions, against a model that keeps a whole copy of the table for each
 * commit. A row's id column is never reused or updated, so in the model it is the row's identity.
 */
class ChangeModelTest {
  private static final int STEPS = 60;

  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE t (id INT, n INT);
              CREATE TABLE sink (id INT);
              CREATE VIEW odd AS SELECT id, n FROM t WHERE n % 2 = 1;
              CREATE STREAM s ON TABLE t;
              CREATE STREAM inserts ON TABLE t APPEND_ONLY = TRUE;
              CREATE STREAM on_view ON VIEW odd;
              SET v0 = CURRENT_TIMESTAMP()
              """);

  /** The rows after a commit, and those that it inserted, as they were inserted. */
  private record Version(Map<Integer, Integer> rows, Map<Integer, Integer> inserted) {}

  private final List<Version> versions = new ArrayList<>(List.of(new Version(Map.of(), Map.of())));
  private int offset;
  private int lastId;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void pastChangesAndStreamsEqualTheModel(long seed) {
    Random random = new Random(seed);
    for (int step = 0; step < STEPS; step++) {
      transact(random);
      int now = versions.size() - 1;
      int from = random.nextInt(now + 1);
      int to = from + random.nextInt(now - from + 1);
      String range = " AT(TIMESTAMP => $a) END(TIMESTAMP => $b)";
      db.run("SET (a, b) = ($v%d, $v%d)".formatted(from, to));

      expect("t CHANGES(INFORMATION => DEFAULT)" + range, net(from, to, n -> true));
      expect("odd CHANGES(INFORMATION => DEFAULT)" + range, net(from, to, n -> n % 2 == 1));
      expect("t CHANGES(INFORMATION => APPEND_ONLY)" + range, inserts(from, to));
      expect("s", net(offset, now, n -> true));
      expect("on_view", net(offset, now, n -> n % 2 == 1));
      expect("inserts", inserts(offset, now));
      List<String> past = new ArrayList<>();
      versions.get(from).rows().forEach((id, n) -> past.add(id + " | " + n));
      assertThat(db.rows("SELECT * FROM t AT(TIMESTAMP => $a)"))
          .containsExactlyInAnyOrderElementsOf(past);
    }
    assertThat(offset).as("streams were consumed").isPositive();
    assertThat(versions).as("some rolled back").hasSizeBetween(STEPS / 2, STEPS);
  }

  private void transact(Random random) {
    int start = versions.size() - 1;
    Version next = new Version(new TreeMap<>(versions.get(start).rows()), new TreeMap<>());
    boolean consumed = false;
    db.run("BEGIN");
    for (int left = random.nextInt(4); left >= 0; left--) {
      if (random.nextInt(8) == 0) {
        db.run("INSERT INTO sink SELECT s.id FROM s, inserts, on_view");
        consumed = true;
      } else {
        write(next, random);
      }
    }
    if (random.nextInt(5) == 0) {
      db.run("ROLLBACK");
      return;
    }
    db.run("COMMIT", "SET v%d = CURRENT_TIMESTAMP()".formatted(versions.size()));
    versions.add(next);
    offset = consumed ? start : offset;
  }

  private void write(Version next, Random random) {
    int group = random.nextInt(3);
    int value = random.nextInt(4);
    int choice = random.nextInt(20);
    if (choice < 10) {
      db.execute("INSERT INTO t VALUES (?, ?)", ++lastId, value);
      next.rows().put(lastId, value);
      next.inserted().put(lastId, value);
    } else if (choice < 16) {
      db.execute("UPDATE t SET n = ? WHERE id % 3 = ?", value, group);
      next.rows().replaceAll((id, n) -> id % 3 == group ? value : n);
    } else if (choice < 19) {
      db.execute("DELETE FROM t WHERE n = ?", value);
      next.rows().values().removeIf(n -> n == value);
    } else {
      db.run("TRUNCATE TABLE t");
      next.rows().clear();
    }
  }

  private List<String> net(int from, int to, Predicate<Integer> visible) {
    Map<Integer, Integer> before = Maps.filterValues(versions.get(from).rows(), visible::test);
    Map<Integer, Integer> after = Maps.filterValues(versions.get(to).rows(), visible::test);
    List<String> records = new ArrayList<>();
    addMissing(before, after, "DELETE", records);
    addMissing(after, before, "INSERT", records);
    return records;
  }

  private List<String> inserts(int from, int to) {
    List<String> records = new ArrayList<>();
    versions
        .subList(from + 1, to + 1)
        .forEach(one -> addMissing(one.inserted(), Map.of(), "INSERT", records));
    return records;
  }

  private static void addMissing(
      Map<Integer, Integer> rows,
      Map<Integer, Integer> other,
      String action,
      List<String> records) {
    rows.forEach(
        (id, n) -> {
          if (!n.equals(other.get(id))) {
            records.add(id + " | " + n + " | " + action + " | " + other.containsKey(id));
          }
        });
  }

  private void expect(String source, List<String> records) {
    assertThat(db.rows("SELECT id, n, METADATA$ACTION, METADATA$ISUPDATE FROM " + source))
        .as(source)
        .containsExactlyInAnyOrderElementsOf(records);
  }
}
