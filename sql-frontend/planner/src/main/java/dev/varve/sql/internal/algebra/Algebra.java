package dev.varve.sql.internal.algebra;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.ImmutableList;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.operator.Filter;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Calcite, set up for planning one statement. */
public final class Algebra {
  private static final SqlToRelConverter.Config CONVERSION =
      SqlToRelConverter.config()
          .withExpand(false)
          .withAddJsonTypeOperatorEnabled(false)
          .withRelBuilderConfigTransform(config -> Rules.BUILDING);

  private final RelOptCluster cluster =
      RelOptCluster.create(new HepPlanner(Rules.PROGRAM), new RexBuilder(CalciteTypes.FACTORY));
  private final CalciteSchema tables = CalciteSchema.createRootSchema(false, false);
  private final CalciteCatalogReader catalog =
      new CalciteCatalogReader(
          tables, List.of(), CalciteTypes.FACTORY, CalciteConnectionConfig.DEFAULT);
  private int tableCount;

  public Algebra() {
    cluster.setMetadataQuerySupplier(
        () ->
            new RelMetadataQuery(
                new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE)));
  }

  /** An item of FROM, as Calcite knows it. */
  public record Input(SqlIdentifier table, List<String> columnNames) {
    public SqlNode column(int index, SqlParserPos position) {
      return new SqlIdentifier(List.of(table.getSimple(), columnNames.get(index)), position);
    }
  }

  public RelNode leaf(Compiled compiled, List<Field> fields) {
    return new Leaf(cluster, compiled, fields);
  }

  /** Lets a block read these rows. The names of the fields show in errors and in EXPLAIN. */
  public Input input(RelNode rows, List<Field> fields) {
    RelDataType rowType = CalciteTypes.rowOf(fields);
    RelNode renamed = rows;
    if (!rows.getRowType().getFieldNames().equals(rowType.getFieldNames())) {
      List<RexNode> columns = cluster.getRexBuilder().identityProjects(rows.getRowType());
      renamed = LogicalProject.create(rows, List.of(), columns, rowType, Set.of());
    }
    String name = "T" + tableCount++;
    tables.add(name, new InputTable(renamed));
    return new Input(new SqlIdentifier(name, SqlParserPos.ZERO), rowType.getFieldNames());
  }

  /** Validates a block that reads {@linkplain #input inputs}, and converts it. */
  public RelNode convert(SqlSelect block, Function<Position, SourceLocation> sites) {
    SqlValidator validator = new BlockValidator(catalog, sites);
    SqlNode validated = validator.validate(block);
    SqlToRelConverter converter =
        new SqlToRelConverter(
            (rowType, query, schemaPath, viewPath) -> {
              throw new IllegalStateException("Views are expanded before Calcite sees them");
            },
            validator,
            catalog,
            cluster,
            call -> Operations::convert,
            CONVERSION) {
          @Override
          protected RelNode createAggregate(
              Blackboard blackboard,
              ImmutableBitSet keys,
              ImmutableList<ImmutableBitSet> groupings,
              List<AggregateCall> calls) {
            // As written: the default prunes and merges, using metadata that is slow to load.
            List<ImmutableBitSet> sorted = ImmutableBitSet.ORDERING.sortedCopy(groupings);
            if (!ImmutableBitSet.ORDERING.isStrictlyOrdered(sorted)) {
              throw sites
                  .apply(Positions.of(block))
                  .locate(NOT_SUPPORTED.error("Repeating a grouping set is not supported."));
            }
            return LogicalAggregate.create(blackboard.root(), List.of(), keys, sorted, calls);
          }
        };
    return converter.convertSelect(((SqlSelect) validated), false);
  }

  /** Moves filters toward the tables, and compiles the result. */
  public Compiled compile(RelNode rows) {
    return Compiler.compile(optimize(rows));
  }

  /** Compiles the subquery of an EXISTS, with the keys that its outer values must be among. */
  public Existence compileExistence(RelNode rows, Correlation correlation) {
    RelNode optimized = optimize(rows);
    return new Existence(
        Compiler.compile(optimized), FilterKeys.ofExistence(optimized, correlation));
  }

  /**
   * The subquery of an EXISTS.
   *
   * @param keys if known, the values of the correlation's columns for which it can have a row
   */
  public record Existence(Compiled subquery, Filter.@Nullable Keys keys) {}

  private static RelNode optimize(RelNode rows) {
    if (rows instanceof Leaf) {
      return rows;
    }
    HepPlanner planner = new HepPlanner(Rules.PROGRAM);
    planner.setRoot(rows);
    return planner.findBestExp();
  }

  private static final class InputTable extends AbstractTable implements TranslatableTable {
    private final RelNode rows;

    InputTable(RelNode rows) {
      this.rows = rows;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory factory) {
      return rows.getRowType();
    }

    @Override
    public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
      return rows;
    }
  }
}
