package dev.varve.spark;

import static dev.varve.spark.Feeds.RULES;
import static dev.varve.spark.Feeds.frame;
import static dev.varve.spark.Feeds.lines;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_list;
import static org.apache.spark.sql.functions.hash;
import static org.apache.spark.sql.functions.hex;
import static org.apache.spark.sql.functions.lead;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterators;
import dev.varve.engine.ConflictException;
import dev.varve.engine.History;
import dev.varve.spark.Feeds.Change;
import dev.varve.spark.Feeds.Value;
import java.util.Iterator;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryRulesTest {
  private static final HistoryRules PLAIN = HistoryRules.keys("id").sequenceBy("at");

  private final SparkSession spark = LocalSpark.session();

  static Stream<Arguments> settings() {
    return Stream.of(
        Arguments.of(1, RULES, History.<Value>builder()),
        Arguments.of(2, RULES.track("tier"), History.<Value>builder().track(Value::tier)),
        Arguments.of(3, RULES.keepRepeats(), History.<Value>builder().keepRepeats()),
        Arguments.of(
            7,
            RULES.trackExcept("visits").ignoreNullUpdates(),
            History.<Value>builder()
                .track(Value::tier)
                .fillPartialUpdates((previous, value) -> value.filledFrom(previous))),
        Arguments.of(
            16,
            RULES.ignoreNullUpdatesOn("tier"),
            History.<Value>builder()
                .fillPartialUpdates(
                    (previous, value) -> value.filledFrom(new Value(previous.tier(), null)))));
  }

  @ParameterizedTest
  @MethodSource("settings")
  void equalsOneJvmUnderAnyPartitioning(
      int partitions, HistoryRules rules, History.Builder<Value> settings) {
    List<Change> changes = Feeds.changes(partitions, 500, /* ties= */ true);
    History<Integer, Value> expected = settings.build();
    Feeds.apply(expected, changes);
    SparkSession own = spark.newSession();
    own.conf().set("spark.sql.shuffle.partitions", partitions);
    own.conf().set("spark.sql.adaptive.enabled", false);

    Dataset<Row> versions = rules.applyChanges(frame(own, changes));

    assertThat(lines(versions)).isEqualTo(Feeds.versions(expected)).hasSizeGreaterThan(1_000);
  }

  @Test
  void deepKeysThatShareABucketKeepTheirOwnHistories() {
    List<Integer> twins =
        spark
            .range(300_000)
            .select(col("id").cast("int"))
            .groupBy(SortPrefix.bucket(List.of(col("id"))))
            .agg(collect_list("id").as("ids"))
            .where("size(ids) > 1")
            .head()
            .getList(1);
    List<Change> changes =
        Feeds.changes(1, 2, /* ties= */ true).stream()
            .map(one -> new Change(twins.get(one.id()), one.at(), one.lsn(), one.value()))
            .toList();
    History<Integer, Value> expected = History.create();
    Feeds.apply(expected, changes);
    SparkSession own = spark.newSession();
    own.conf().set("spark.sql.shuffle.partitions", 1);

    assertThat(lines(RULES.applyChanges(frame(own, changes)))).isEqualTo(Feeds.versions(expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n * 1000000000000",
        "date_add(DATE '1970-01-01', int(n * 30))",
        "timestamp_millis(n * 3000000123)",
        "timestamp_micros(n * 777)",
        "timestamp_millis(n * 30000123)::TIMESTAMP_NTZ"
      })
  void aDeepKeyIsReadInOrderAtAnyTimes(String time) {
    Dataset<Row> changes =
        spark
            .range(-2L * Slicer.ROWS, 2L * Slicer.ROWS)
            .selectExpr("id AS n")
            .selectExpr("1 AS id", "n", time + " AS at")
            .orderBy(hash(col("n")));
    Column next = lead("at", 1).over(Window.partitionBy("id").orderBy("at"));

    assertThat(lines(PLAIN.applyChanges(changes)))
        .isEqualTo(lines(changes.withColumn("next", next)));
  }

  @Test
  void snapshotsEqualOneJvmAlsoWhereOneIsEmpty() {
    List<Long> times = LongStream.range(0, 3L * Slicer.ROWS).boxed().toList();
    List<Change> rows = Feeds.snapshots(1, 4, times.stream().filter(at -> at != 7).toList());
    History<Integer, Value> expected = History.<Value>builder().track(Value::tier).build();
    Feeds.applySnapshots(expected, rows, times);

    Dataset<Row> versions =
        RULES
            .track("tier")
            .applySnapshots(frame(spark, rows), spark.createDataset(times, Encoders.LONG()));

    assertThat(lines(versions)).isEqualTo(Feeds.versions(expected));
  }

  @Test
  void aRowThatIsMarkedAsDeletedIsMissingFromItsSnapshot() {
    Dataset<Row> rows = values("(1, 1, 'a'), (1, 2, 'gone'), (1, 3, 'a')", "id, at, v");

    assertThat(lines(PLAIN.deleteWhen(col("v").equalTo("gone")).applySnapshots(rows)))
        .containsExactly("1|a|1|2", "1|a|3|null");
  }

  @Test
  void type1HasTheLatestValuesOfTheKeysThatExist() {
    Dataset<Row> rows =
        values("(1, 2, 'b'), (1, 1, 'a'), (2, 2, 'gone'), (2, 1, 'a')", "id, at, v");

    assertThat(lines(PLAIN.deleteWhen(col("v").equalTo("gone")).latest(rows)))
        .containsExactly("1|b");
  }

  @Test
  void tieBreaksOfAnyTypeCompareFromLeftToRight() {
    Dataset<Row> rows =
        values(
            "(1, 1, 'low', 'a', 9.5), (1, 1, 'top', 'b', 0.5), (1, 1, 'null', 'b', NULL)",
            "id, at, v, file, pos");

    assertThat(lines(HistoryRules.keys("id").sequenceBy("at", "file", "pos").applyChanges(rows)))
        .containsExactly("1|top|1|null");
  }

  @ParameterizedTest
  @CsvSource({
    "DATE, 1582-10-10, 9999-12-31",
    "TIMESTAMP, 1582-10-10 00:00:00.000001, 2026-11-01 01:30:00",
    "TIMESTAMP_NTZ, 1969-12-31 23:59:59.999999, 2026-03-08 02:30:00",
    "'DECIMAL(38, 0)', -5, 9000000000000000000"
  })
  void aPeriodKeepsTheTypeAndValueOfItsTime(String type, String first, String second) {
    Dataset<Row> rows =
        values("(1, '%s', 'b'), (1, '%s', 'a')".formatted(second, first), "id, at, v")
            .withColumn("at", col("at").cast(type));

    Dataset<Row> versions = PLAIN.applyChanges(rows);

    assertThat(versions.schema().apply("valid_to").dataType().sql())
        .isEqualTo(type.replace(" ", ""));
    assertThat(
            lines(
                versions.select(col("valid_from").cast("string"), col("valid_to").cast("string"))))
        .containsExactly(first + "|" + second, second + "|null");
  }

  @Test
  void valuesAreComparedByContentAtAnyDepth() {
    Dataset<Row> rows =
        spark
            .range(3)
            .selectExpr(
                "X'FF' AS id",
                "id AS at",
                "array(named_struct('b', X'01', 'n', double('NaN'))) AS nested",
                "IF(id = 0, map(1, X'01', 2, NULL), map(2, NULL, 1, X'01')) AS m",
                "IF(id = 0, 0D, double('-0')) AS zero",
                "parse_json(IF(id = 0, '{\"a\":1,\"b\":2}', '{\"b\":2,\"a\":1}')) AS v",
                "string(IF(id < 2, X'FE', X'FD')) AS text");

    assertThat(lines(PLAIN.applyChanges(rows).select(hex(col("text")), col("valid_from"))))
        .containsExactly("FD|2", "FE|0");
  }

  @Test
  void aNameIsNeverAnExpression() {
    Dataset<Row> rows = values("(1, 1, 'a')", "a, b, c").toDF("a.b", "`; DROP", "*");

    Dataset<Row> versions = HistoryRules.keys("A.B").sequenceBy("`; DROP").applyChanges(rows);

    assertThat(versions.columns()).containsExactly("a.b", "*", "valid_from", "valid_to");
    assertThat(lines(versions)).containsExactly("1|a|1|null");
  }

  @Test
  void aTieIsTheEnginesConflict() {
    Dataset<Row> rows =
        values("(7, DATE '2026-03-01', 'a'), (7, DATE '2026-03-01', 'b')", "id, at, v");

    assertThatThrownBy(PLAIN.applyChanges(rows)::collectAsList)
        .hasRootCauseInstanceOf(ConflictException.class)
        .hasMessageContainingAll("For key (id = 7) at 2026-03-01T", "(v = 'a')", "(v = 'b')");
    assertThatThrownBy(
            PLAIN.applyChanges(values("(7, 5, 1), (7, 5, 2)", "id, at, v"))::collectAsList)
        .hasMessageContaining("For key (id = 7) at 5, the value");
  }

  @Test
  void badRowsFailTheJob() {
    assertThatThrownBy(PLAIN.applyChanges(values("(1, 1), (NULL, 1)", "id, at"))::collectAsList)
        .hasRootCauseMessage("A row has a NULL in its key (id = NULL)");
    assertThatThrownBy(PLAIN.applyChanges(values("(1, 1), (1, NULL)", "id, at"))::collectAsList)
        .hasMessageContaining("A row of key (id = 1) has no time: at is NULL");
    assertThatThrownBy(
            PLAIN.applySnapshots(values("(1, 1), (1, 2)", "id, at"), values("(1)", "at"))
                ::collectAsList)
        .hasMessageContaining("has a time that is not among those of the snapshots");
  }

  @Test
  void badRulesAreRefusedAtOnce() {
    Dataset<Row> rows = values("(1, 1, 'a', array(1))", "id, at, v, list");

    assertThatThrownBy(() -> PLAIN.track("w").applyChanges(rows))
        .hasMessage("There is no column 'w' among: id, v, list");
    assertThatThrownBy(() -> HistoryRules.keys("id").sequenceBy("v").applyChanges(rows))
        .hasMessage(
            "The time v is of type STRING. Cast it to a date, a timestamp or a whole number.");
    assertThatThrownBy(() -> HistoryRules.keys("list").sequenceBy("at").applyChanges(rows))
        .hasMessageStartingWith("The key list is of type ARRAY<INT>");
    assertThatThrownBy(
            () -> PLAIN.applyChanges(rows.selectExpr("v COLLATE UTF8_LCASE AS id", "at")))
        .hasMessageContaining("keys are compared byte by byte");
    assertThatThrownBy(() -> PLAIN.ignoreNullUpdates().applySnapshots(rows))
        .hasMessage("Rules that ignore NULL updates take no snapshots");
    assertThatThrownBy(() -> PLAIN.track("v").keepRepeats())
        .hasMessage("What starts a version was already set");
  }

  @Test
  void aTaskReadsOneSliceAheadHoweverDeepTheKey() {
    Shape shape = PLAIN.shape(StructType.fromDDL("id INT, v BIGINT, at BIGINT"));
    AtomicLong read = new AtomicLong();
    Iterator<Row> endless =
        Stream.generate(read::incrementAndGet)
            .map(at -> RowFactory.create(1, at, at, false, false, 0L))
            .iterator();

    Iterators.advance(new VersionTask(shape, new TreeSet<>()).call(endless), 100_000);

    assertThat(read.get()).isBetween(100_000L, 100_002L + Slicer.ROWS);
  }

  private Dataset<Row> values(String rows, String columns) {
    return spark.sql("SELECT * FROM VALUES " + rows + " AS t (" + columns + ")");
  }
}
