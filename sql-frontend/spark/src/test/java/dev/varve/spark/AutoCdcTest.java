package dev.varve.spark;

import static dev.varve.spark.Feeds.RULES;
import static dev.varve.spark.Feeds.frame;
import static dev.varve.spark.Feeds.lines;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.spark.Feeds.Change;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.pipelines.autocdc.AutoCdcReservedNames$;
import org.apache.spark.sql.pipelines.autocdc.ChangeArgs;
import org.apache.spark.sql.pipelines.autocdc.ColumnSelection;
import org.apache.spark.sql.pipelines.autocdc.Scd2BatchProcessor;
import org.apache.spark.sql.pipelines.autocdc.Scd2BatchProcessor$;
import org.apache.spark.sql.pipelines.autocdc.Scd2ForeachBatchHandler;
import org.apache.spark.sql.pipelines.autocdc.ScdType;
import org.apache.spark.sql.pipelines.autocdc.UnqualifiedColumnName;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Compares with Spark's own AutoCDC, on feeds without ties. No table format can MERGE on this
 * release of Spark, so the test takes the rows that AutoCDC would merge into an empty target.
 */
class AutoCdcTest {
  private static final Scd2BatchProcessor$ NAMES = Scd2BatchProcessor$.MODULE$;

  private final SparkSession spark = LocalSpark.session();

  @ParameterizedTest
  @ValueSource(strings = {"tier,visits", "tier"})
  void agreesOnShuffledChanges(String tracked) {
    List<Change> changes = Feeds.changes(tracked.length(), 1_000, /* ties= */ false);
    Dataset<Row> feed = frame(spark, changes);

    assertThat(lines(RULES.track(tracked.split(",", -1)).applyChanges(feed)))
        .isEqualTo(lines(autoCdc(feed, tracked.split(",", -1))))
        .hasSizeGreaterThan(3_000);
  }

  private Dataset<Row> autoCdc(Dataset<Row> feed, String... tracked) {
    StructType target =
        StructType.fromDDL("id INT, tier STRING, visits INT")
            .add(NAMES.startAtColName(), LongType)
            .add(NAMES.endAtColName(), LongType)
            .add(
                AutoCdcReservedNames$.MODULE$.cdcMetadataColName(),
                NAMES.cdcMetadataColSchema(LongType));
    spark.createDataFrame(List.<Row>of(), target).createOrReplaceTempView("target");
    spark
        .createDataFrame(List.<Row>of(), target.add(NAMES.deletedByBatchIdColName(), LongType))
        .createOrReplaceTempView("auxiliary");
    ChangeArgs arguments =
        new ChangeArgs(
            names("id"),
            col("at"),
            ScdType.Type2$.MODULE$,
            Option.apply(col("gone")),
            Option.apply(new ColumnSelection.IncludeColumns(names("id", "tier", "visits"))),
            Option.apply(new ColumnSelection.IncludeColumns(names(tracked))));
    return new Scd2ForeachBatchHandler(
            new Scd2BatchProcessor(arguments, LongType),
            new TableIdentifier("auxiliary"),
            new TableIdentifier("target"))
        .reconcileMicrobatch((org.apache.spark.sql.classic.Dataset<Row>) feed, 0)
        .reconciledAndRoutedDf()
        .where(not(col(NAMES.shouldRouteToAuxTableColName())))
        .select("id", "tier", "visits", NAMES.startAtColName(), NAMES.endAtColName());
  }

  private static Seq<UnqualifiedColumnName> names(String... names) {
    return CollectionConverters.asScala(Stream.of(names).map(UnqualifiedColumnName::new).toList())
        .toSeq();
  }
}
