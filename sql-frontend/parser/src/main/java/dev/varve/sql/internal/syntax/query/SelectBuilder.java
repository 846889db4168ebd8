package dev.varve.sql.internal.syntax.query;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds a {@code SqlSelect} with the clauses that the dialect has. A null clause is absent. */
public final class SelectBuilder {
  private final List<SqlNode> items;
  private final SqlParserPos position;
  private boolean distinct;
  private @Nullable SqlNode from;
  private @Nullable SqlNode where;
  private @Nullable SqlNodeList groupBy;
  private @Nullable SqlNode having;
  private @Nullable SqlNode qualify;

  public SelectBuilder(List<SqlNode> items, SqlParserPos position) {
    this.items = items;
    this.position = position;
  }

  /** {@code SELECT * FROM item}. */
  public static SqlSelect allFrom(SqlNode item) {
    SqlParserPos position = item.getParserPosition();
    return new SelectBuilder(List.of(Star.of(List.of(), position)), position).from(item).build();
  }

  public SelectBuilder distinct(boolean distinct) {
    this.distinct = distinct;
    return this;
  }

  public SelectBuilder from(@Nullable SqlNode from) {
    this.from = from;
    return this;
  }

  public SelectBuilder where(@Nullable SqlNode where) {
    this.where = where;
    return this;
  }

  public SelectBuilder groupBy(@Nullable SqlNodeList groupBy) {
    this.groupBy = groupBy;
    return this;
  }

  public SelectBuilder having(@Nullable SqlNode having) {
    this.having = having;
    return this;
  }

  public SelectBuilder qualify(@Nullable SqlNode qualify) {
    this.qualify = qualify;
    return this;
  }

  public SqlSelect build() {
    return new SqlSelect(
        position,
        distinct ? SqlNodeList.of(SqlSelectKeyword.DISTINCT.symbol(position)) : null,
        new SqlNodeList(items, position),
        from,
        where,
        groupBy,
        having,
        /* windowDecls= */ null,
        qualify,
        /* orderBy= */ null,
        /* offset= */ null,
        /* fetch= */ null,
        /* hints= */ null);
  }
}
