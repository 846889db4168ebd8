package dev.varve.sql.internal.file.read;

import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a column is read as: a type, and the way from a file's texts to cells of that type. */
public final class ColumnType {
  /** Makes the parser for one file's texts. */
  interface Parsers {
    Function<String, @Nullable Object> of(FileColumn column, Formats formats);
  }

  private final SqlType sql;
  private final int leastScale;
  private final Parsers parsers;

  ColumnType(SqlType sql, int leastScale, Parsers parsers) {
    this.sql = sql;
    this.leastScale = leastScale;
    this.parsers = parsers;
  }

  /** A type that a table dictates. */
  public static ColumnType of(SqlType type) {
    return of(type, type.scale());
  }

  static ColumnType of(SqlType type, int leastScale) {
    return new ColumnType(type, leastScale, CellParsers.of(type));
  }

  /** The type to compute with, for a column that these files have. */
  public static ColumnType infer(List<FileColumn> columns) {
    return new TypeRule(columns, TypeRule.Use.COMPUTE).type();
  }

  /** The type to rank rows by. */
  public static ColumnType inferOrder(List<FileColumn> columns) {
    return new TypeRule(columns, TypeRule.Use.RANK).type();
  }

  /** The type by which to tell whether a value changed: 1.1 and 1.10 differ in one file. */
  public static ColumnType inferTracked(List<FileColumn> columns) {
    return new TypeRule(columns, TypeRule.Use.TRACK).type();
  }

  /** The type of a key, which keeps its spelling unless the files spell one key differently. */
  public static ColumnType inferKey(List<FileColumn> columns) {
    return new TypeRule(columns, TypeRule.Use.IDENTIFY).type();
  }

  /** The type of columns that must hold times. A value that is none fails when it is read. */
  public static ColumnType inferTime(List<FileColumn> columns) {
    return TimeColumns.ofInstants(columns).type();
  }

  public SqlType sql() {
    return sql;
  }

  /** The fewest decimals that a number was written with. */
  public int leastScale() {
    return leastScale;
  }

  Function<String, @Nullable Object> parser(FileColumn column, Formats formats) {
    return parsers.of(column, formats);
  }
}
