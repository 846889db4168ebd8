package dev.varve.testkit.internal.run;

import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.ResultTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline's own project asks of it.
 *
 * @param reset statements after which the step builds the target from nothing. If there are some,
 *     the target is no history, and must hold what such a full refresh gives
 * @param premises what is true of the sources. A batch that breaks one cannot occur
 * @param tests what must be true after each run
 */
public record ExtraChecks(
    @Nullable SqlScript reset, List<DataTest> premises, List<DataTest> tests) {
  public static final ExtraChecks NONE = new ExtraChecks(null, List.of(), List.of());

  /** A query that must give no row. */
  public record DataTest(String name, String sql) {}

  /** The first of some tests that does not hold. */
  public static Optional<DataTest> firstBroken(List<DataTest> tests, Connection connection)
      throws SQLException {
    for (DataTest test : tests) {
      if (!ResultTable.query(connection, test.sql()).rows().isEmpty()) {
        return Optional.of(test);
      }
    }
    return Optional.empty();
  }

  public boolean comparesWithRefresh() {
    return reset != null;
  }
}
