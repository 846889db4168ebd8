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

  record Counts(int line, SqlScript sql, long count) implements SltRecord {}

  /** The word is empty if any error will do. */
  record Fails(int line, SqlScript sql, String word) implements SltRecord {}

  record Query(int line, SqlScript sql, List<String> rows, boolean anyOrder) implements SltRecord {}
}
