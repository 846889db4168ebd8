package dev.varve.sql.internal.algebra;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.syntax.Positions;
import java.util.function.Function;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.Resources;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorCatalogReader;
import org.apache.calcite.sql.validate.SqlValidatorException;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, reporting what it finds as Varve's errors. */
final class BlockValidator extends SqlValidatorImpl {
  private static final SqlValidator.Config CONFIG =
      SqlValidator.Config.DEFAULT
          .withCallRewrite(false)
          .withIdentifierExpansion(true)
          .withTypeCoercionEnabled(false);

  /** The only operators that a block has and the validator must look up. */
  private static final SqlOperatorTable GROUPING_SYNTAX =
      SqlOperatorTables.of(
          SqlStdOperatorTable.ROW,
          SqlStdOperatorTable.ROLLUP,
          SqlStdOperatorTable.CUBE,
          SqlStdOperatorTable.GROUPING_SETS);

  private final Function<Position, SourceLocation> sites;

  BlockValidator(SqlValidatorCatalogReader catalog, Function<Position, SourceLocation> sites) {
    super(GROUPING_SYNTAX, catalog, CalciteTypes.FACTORY, CONFIG);
    this.sites = sites;
  }

  /** A block that aggregates is given a GROUP BY. The default searches all items for each item. */
  @Override
  protected @Nullable SqlNode getAggregate(SqlSelect select) {
    return select.getGroup();
  }

  @Override
  public boolean isAggregate(SqlSelect select) {
    return select.getGroup() != null;
  }

  @Override
  public CalciteContextException newValidationError(
      SqlNode node, Resources.ExInst<SqlValidatorException> problem) {
    // Names are resolved beforehand, so grouping is all that can be wrong with an identifier.
    SqlError error =
        node instanceof SqlIdentifier column
            ? INVALID_QUERY.error(
                "%s is neither in GROUP BY nor inside an aggregate function. Add it to GROUP BY, or"
                    + " aggregate it, for example with ANY_VALUE.",
                Util.last(column.names))
            : INVALID_QUERY.error("%s.", problem.str());
    throw sites.apply(Positions.of(node)).locate(error);
  }
}
