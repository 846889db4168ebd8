package dev.varve.sql.internal.execution;

import com.google.common.collect.ImmutableList;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowSource;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;

/** What happened to one table over a range of commits. Each part is worked out when asked for. */
public interface TableChanges {
  Field ROW_ID = new Field("METADATA$ROW_ID", SqlType.varchar(40));

  /** The columns that follow a table's own in a change record. */
  ImmutableList<Field> METADATA =
      ImmutableList.of(
          new Field("METADATA$ACTION", SqlType.varchar(6)),
          new Field("METADATA$ISUPDATE", SqlType.BOOLEAN),
          ROW_ID);

  /** The change records: the table's fields, then {@link #METADATA}. */
  RowBatch records();

  /** The table at the start of the range: its fields, then the row id as the records give it. */
  RowSource before();

  /** The table at the end of the range, laid out like {@link #before}. */
  RowSource after();
}
