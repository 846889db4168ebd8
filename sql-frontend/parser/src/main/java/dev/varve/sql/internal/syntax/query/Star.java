package dev.varve.sql.internal.syntax.query;

import dev.varve.sql.internal.syntax.Name;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** {@code [t.]* [ILIKE 'pattern' | EXCLUDE columns] [REPLACE (...)] [RENAME ...]}. */
public final class Star extends DialectNode {
  /** {@code value AS column}. */
  public record Replacement(SqlNode value, Name column) {}

  /** {@code column AS newName}. */
  public record Renaming(Name column, Name newName) {}

  private final List<String> qualifier;
  private final @Nullable String ilike;
  private final List<Name> excluded;
  private final List<Replacement> replaced;
  private final List<Renaming> renamed;

  public Star(
      List<String> qualifier,
      @Nullable String ilike,
      List<Name> excluded,
      List<Replacement> replaced,
      List<Renaming> renamed,
      SqlParserPos position) {
    super(position);
    this.qualifier = List.copyOf(qualifier);
    this.ilike = ilike;
    this.excluded = List.copyOf(excluded);
    this.replaced = List.copyOf(replaced);
    this.renamed = List.copyOf(renamed);
  }

  /** Every column of the table that the qualifier names, or of all tables if it is empty. */
  public static Star of(List<String> qualifier, SqlParserPos position) {
    return new Star(qualifier, null, List.of(), List.of(), List.of(), position);
  }

  public List<String> qualifier() {
    return qualifier;
  }

  public @Nullable String ilike() {
    return ilike;
  }

  public List<Name> excluded() {
    return excluded;
  }

  public List<Replacement> replaced() {
    return replaced;
  }

  public List<Renaming> renamed() {
    return renamed;
  }

  /** Whether this is {@code *} alone, with no qualifier and no modifier. */
  public boolean isBare() {
    return qualifier.isEmpty()
        && ilike == null
        && excluded.isEmpty()
        && replaced.isEmpty()
        && renamed.isEmpty();
  }

  @Override
  public List<SqlNode> getOperandList() {
    return replaced.isEmpty() ? List.of() : replaced.stream().map(Replacement::value).toList();
  }

  @Override
  String label() {
    StringBuilder label = new StringBuilder();
    qualifier.forEach(part -> label.append(part).append('.'));
    label.append(ilike == null ? "*" : "* ILIKE " + ilike);
    excluded.forEach(name -> label.append(" EXCLUDE ").append(name.text()));
    replaced.forEach(item -> label.append(" REPLACE ").append(item.column().text()));
    for (Renaming item : renamed) {
      label
          .append(" RENAME ")
          .append(item.column().text())
          .append(" AS ")
          .append(item.newName().text());
    }
    return label.toString();
  }
}
