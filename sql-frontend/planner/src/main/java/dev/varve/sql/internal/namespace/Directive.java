package dev.varve.sql.internal.namespace;

import dev.varve.sql.internal.name.QualifiedName;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;

/** An instruction to the planner, which a command may put into a query that it builds. */
public abstract sealed class Directive extends SqlSpecialOperator {
  /** The hidden column of a {@link #target} that holds each row's handle. */
  public static final String HANDLE = "$ROW";

  private Directive(String name) {
    super(name, SqlKind.OTHER);
  }

  /** A FROM item for a table that is to be written. It has the column {@link #HANDLE}. */
  public static SqlNode target(QualifiedName table, SqlParserPos position) {
    return new Target(table).createCall(position);
  }

  /** An expression that does not see the FROM item with the given alias. */
  public static SqlNode hiding(String alias, SqlNode value) {
    return new Hiding(alias).createCall(value.getParserPosition(), value);
  }

  /** See {@link #target}. */
  public static final class Target extends Directive {
    private final QualifiedName table;

    private Target(QualifiedName table) {
      super("TARGET");
      this.table = table;
    }

    public QualifiedName table() {
      return table;
    }
  }

  /** See {@link #hiding}. */
  public static final class Hiding extends Directive {
    private final String alias;

    private Hiding(String alias) {
      super("HIDING");
      this.alias = alias;
    }

    public String alias() {
      return alias;
    }
  }
}
