package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.syntax.Fragment;

/** What a column holds when a write gives it no value. */
public sealed interface ColumnDefault {
  /** The default as DESCRIBE shows it. */
  String text();

  /**
   * An expression, worked out for each write.
   *
   * @param home the schema that completes the names in it
   * @param backfilled whether it came with ADD COLUMN, and so also fills the rows from before
   */
  record Expression(Fragment value, SchemaName home, boolean backfilled) implements ColumnDefault {
    @Override
    public String text() {
      return value.text();
    }
  }

  /** {@code sequence.NEXTVAL}, tied to the sequence and not to its name. */
  record NextValue(long sequence, String text) implements ColumnDefault {}

  /** AUTOINCREMENT or IDENTITY. */
  record Identity(Counter counter, boolean ordered) implements ColumnDefault {
    @Override
    public String text() {
      return "IDENTITY START "
          + counter.start()
          + " INCREMENT "
          + counter.increment()
          + (ordered ? " ORDER" : " NOORDER");
    }
  }
}
