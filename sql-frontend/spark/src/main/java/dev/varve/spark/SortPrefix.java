package dev.varve.spark;

import static org.apache.spark.sql.functions.greatest;
import static org.apache.spark.sql.functions.least;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.shiftleft;
import static org.apache.spark.sql.functions.xxhash64;

import java.util.List;
import org.apache.spark.sql.Column;

/**
 * One number that orders nearly all of a task's rows: a hash of the key, and then a rough time.
 *
 * <p>Spark sorts by eight bytes of the first column, and reads the rows only where those tie. With
 * the key first, all of a key's rows would tie, and so would text keys that start alike. The price
 * is that the rows of keys with one hash, a <i>bucket</i>, come mixed, each key's in order of time.
 */
final class SortPrefix {
  private static final long LAST_TICK = (1L << Integer.SIZE) - 1;

  private SortPrefix() {}

  /** The hash, in the high half of a number. */
  static Column bucket(List<Column> keys) {
    return shiftleft(xxhash64(keys.toArray(Column[]::new)), Integer.SIZE);
  }

  /** Ticks are whole numbers that never fall as time goes on. Those out of range tie. */
  static Column of(List<Column> keys, Column ticks) {
    return bucket(keys).bitwiseOR(least(greatest(ticks, lit(0L)), lit(LAST_TICK)));
  }
}
