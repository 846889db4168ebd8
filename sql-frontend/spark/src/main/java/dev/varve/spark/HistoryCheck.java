package dev.varve.spark;

import static com.google.common.base.Preconditions.checkArgument;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.types.DataTypes.StringType;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Finds overlaps, duplicates and other faults in any type 2 dimension, as {@code CHECK HISTORY}
 * does. A check is immutable.
 *
 * <pre>{@code
 * HistoryCheck.keys("id").period("starts", "ends").gapsNotAllowed().run(dimension).show();
 * }</pre>
 */
public final class HistoryCheck {
  private final List<String> keys;
  private final String from;
  private final String to;
  private final @Nullable Column openEnd;
  private final boolean gapsAllowed;

  private HistoryCheck(
      List<String> keys, String from, String to, @Nullable Column openEnd, boolean gapsAllowed) {
    this.keys = keys;
    this.from = from;
    this.to = to;
    this.openEnd = openEnd;
    this.gapsAllowed = gapsAllowed;
  }

  /** A check of rows that these columns identify. */
  public static HistoryCheck keys(String... columns) {
    checkArgument(columns.length > 0, "A history needs a key");
    return new HistoryCheck(List.of(columns), Shape.FROM, Shape.TO, null, true);
  }

  /**
   * Names a row's start, and the first time at which it no longer holds. The defaults are {@code
   * valid_from} and {@code valid_to}.
   */
  public HistoryCheck period(String from, String to) {
    return new HistoryCheck(keys, from, to, openEnd, gapsAllowed);
  }

  /** Takes this end for an open one, as it does NULL. Findings show it as NULL. */
  public HistoryCheck openEnd(Column value) {
    return new HistoryCheck(keys, from, to, value, gapsAllowed);
  }

  /** Counts the time between two rows of a key as a fault. */
  public HistoryCheck gapsNotAllowed() {
    return new HistoryCheck(keys, from, to, openEnd, false);
  }

  /**
   * A row for each finding: {@code problem}, {@code key}, {@code valid_from}, {@code valid_to} and
   * {@code detail}. The key is a struct of the key's columns.
   */
  public Dataset<Row> run(Dataset<?> history) {
    List<StructField> keyFields = Columns.findKeys(history.schema(), keys);
    StructField start = Columns.find(history.schema(), from);
    StructField end = Columns.find(history.schema(), to);
    DataType type = start.dataType();
    checkArgument(
        type.equals(end.dataType()),
        "A period has one type, but %s is %s and %s is %s",
        from,
        type.sql(),
        to,
        end.dataType().sql());
    Column ends = Columns.named(end.name());
    if (openEnd != null) {
      ends = when(ends.equalTo(openEnd.cast(type)), lit(null)).otherwise(ends);
    }
    List<Column> packed = new ArrayList<>();
    keyFields.forEach(key -> packed.add(Carrier.pack(Columns.named(key.name()), key.dataType())));
    packed.add(Carrier.pack(Columns.named(start.name()), type));
    packed.add(Carrier.pack(ends, type));
    Dataset<Row> rows = history.select(Feed.numbered(packed));

    int width = keyFields.size();
    StructType written = rows.schema().add("problem", StringType).add("detail", StringType);
    Column[] keyParts =
        IntStream.range(0, width)
            .mapToObj(
                i ->
                    Carrier.unpack(Feed.at(i), keyFields.get(i).dataType())
                        .as(keyFields.get(i).name()))
            .toArray(Column[]::new);
    return rows.repartition(first(width))
        .sortWithinPartitions(first(width + 2))
        .mapPartitions(
            new CheckTask(keyFields, TimeScale.of(start), gapsAllowed), Encoders.row(written))
        .select(
            col("problem"),
            struct(keyParts).as("key"),
            Carrier.unpack(Feed.at(width), type).as(Shape.FROM),
            Carrier.unpack(Feed.at(width + 1), type).as(Shape.TO),
            col("detail"));
  }

  private static Column[] first(int count) {
    return IntStream.range(0, count).mapToObj(Feed::at).toArray(Column[]::new);
  }
}
