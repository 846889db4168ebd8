package dev.varve.spark;

import static org.apache.spark.sql.functions.col;

import dev.varve.engine.History;
import dev.varve.engine.Observation;
import dev.varve.engine.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Seeded random feeds, and the history that one JVM makes of them. */
final class Feeds {
  static final HistoryRules RULES =
      HistoryRules.keys("id")
          .sequenceBy("at", "lsn")
          .deleteWhen(col("gone"))
          .columns("tier", "visits");

  private static final StructType SCHEMA =
      StructType.fromDDL("id INT, tier STRING, visits INT, at BIGINT, lsn BIGINT, gone BOOLEAN");

  record Value(String tier, Integer visits) {
    Value filledFrom(Value previous) {
      return new Value(
          tier == null ? previous.tier : tier, visits == null ? previous.visits : visits);
    }
  }

  /** A deletion has no value. */
  record Change(int id, long at, Long lsn, Value value) {
    Observation<Integer, Value> observation() {
      Observation<Integer, Value> plain =
          value == null
              ? Observation.deletion(id, instant(at))
              : Observation.of(id, instant(at), value);
      return lsn == null ? plain : plain.withTieBreak(lsn);
    }

    Row row() {
      return value == null
          ? RowFactory.create(id, "not stored", null, at, lsn, true)
          : RowFactory.create(id, value.tier, value.visits, at, lsn, null);
    }
  }

  private Feeds() {}

  /**
   * Shuffled changes with repeats, deletions, NULLs and duplicates, at even times. Keys 0 and 1 are
   * several slices deep, and key 1 seldom changes its tier.
   */
  static List<Change> changes(long seed, int keys, boolean ties) {
    Random random = new Random(seed);
    List<Change> changes = new ArrayList<>();
    for (int id = 0; id < keys; id++) {
      int depth = id < 2 ? 4 * Slicer.ROWS : 1 + random.nextInt(12);
      for (long at = 0; at < 2L * depth; at += 2) {
        int rivals = ties && random.nextInt(4) == 0 ? 3 : 1;
        for (long lsn = 0; lsn < rivals; lsn++) {
          Value value = random.nextInt(6) == 0 ? null : value(random);
          if (id == 1 && random.nextInt(2 * Slicer.ROWS) != 0) {
            value = new Value(random.nextBoolean() ? "a" : null, random.nextInt(3));
          }
          Change change = new Change(id, at, lsn == 0 ? null : Long.valueOf(5 * lsn), value);
          changes.addAll(Collections.nCopies(random.nextInt(8) == 0 ? 2 : 1, change));
        }
      }
    }
    Collections.shuffle(changes, random);
    return changes;
  }

  /** Full snapshots, each of which has some of the keys. */
  static List<Change> snapshots(long seed, int keys, List<Long> times) {
    Random random = new Random(seed);
    List<Change> rows = new ArrayList<>();
    for (long at : times) {
      for (int id = 0; id < keys; id++) {
        if (random.nextInt(3) != 0) {
          rows.add(new Change(id, at, null, value(random)));
        }
      }
    }
    return rows;
  }

  private static Value value(Random random) {
    String[] tiers = {"a", "a", "b", "", null};
    return new Value(
        tiers[random.nextInt(tiers.length)], random.nextInt(3) == 0 ? null : random.nextInt(2));
  }

  static Dataset<Row> frame(SparkSession spark, List<Change> changes) {
    return spark.createDataFrame(changes.stream().map(Change::row).toList(), SCHEMA);
  }

  static void apply(History<Integer, Value> history, List<Change> changes) {
    history.apply(changes.stream().map(Change::observation).toList());
  }

  static void applySnapshots(History<Integer, Value> history, List<Change> rows, List<Long> times) {
    for (long at : times) {
      Map<Integer, Value> contents = new HashMap<>();
      rows.stream().filter(row -> row.at == at).forEach(row -> contents.put(row.id, row.value));
      history.applySnapshot(instant(at), contents);
    }
  }

  /** The versions as {@link #lines} shows them. */
  static List<String> versions(History<Integer, Value> history) {
    return lines(history.versions().stream().map(Feeds::row).toList());
  }

  static List<String> lines(Dataset<Row> rows) {
    return lines(rows.collectAsList());
  }

  static List<String> lines(List<Row> rows) {
    return rows.stream().map(row -> row.mkString("|")).sorted().toList();
  }

  private static Row row(Version<Integer, Value> version) {
    return RowFactory.create(
        version.key(),
        version.value().tier,
        version.value().visits,
        version.period().from().getEpochSecond(),
        version.period().to().map(Instant::getEpochSecond).orElse(null));
  }

  private static Instant instant(long at) {
    return Instant.ofEpochSecond(at);
  }
}
