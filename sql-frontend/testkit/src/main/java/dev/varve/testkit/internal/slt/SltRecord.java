package dev.varve.testkit.internal.slt;

import dev.varve.testkit.internal.script.SqlScript;
import java.util.List;

/** One record of a test file. */
sealed interface SltRecord {
  /** The line that it starts on. */
  int line();

  SqlScript sql();

  /** {@code statement ok}, and {@code clock}. */
  record Succeeds(int line, SqlScript sql) implements SltRecord {}

  /**
   * Statements that run as a pipeline's step does under {@code varve verify}.
   *
   * @param lifetime after how many commits the run dies
   * @param kept tables that no statement may empty or copy files into
   */
  record Runs(int line, SqlScript sql, boolean ticks, int lifetime, List<String> kept)
      implements SltRecord {}

  record Ties(int line, boolean reversed) implements SltRecord {
    @Override
    public SqlScript sql() {
      return SqlScript.EMPTY;
    }
  }

  record Counts(int line, SqlScript sql, long count) implements SltRecord {}

  /** The word is empty if any error will do. */
  record Fails(int line, SqlScript sql, String word) implements SltRecord {}

  record Query(int line, SqlScript sql, List<String> rows, boolean anyOrder) implements SltRecord {}
}
