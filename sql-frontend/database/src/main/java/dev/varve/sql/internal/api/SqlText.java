package dev.varve.sql.internal.api;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.parser.Script;
import dev.varve.sql.internal.parser.Secrets;
import dev.varve.sql.internal.parser.StatementLimits;
import dev.varve.sql.internal.syntax.statement.Apply;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.Inspection;
import dev.varve.sql.internal.syntax.statement.MultiInsert;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Staging;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlKind;

/**
 * The text of one statement, and what a client can learn from it without running it. The questions
 * about its form parse it, and so throw {@link SqlError} if it is not SQL.
 *
 * @param start where it begins in its script
 */
public record SqlText(String text, Position start) {
  /** The most characters that a statement may have. */
  public static final int MAX_LENGTH = StatementLimits.LENGTH;

  public static final int MAX_NAME_LENGTH = StatementLimits.NAME_LENGTH;

  /** One token in upper case, and the index of its first character. */
  public record Token(String text, int offset, Position start) {}

  public static SqlText of(String statement) {
    return new SqlText(statement, Position.START);
  }

  /** The statements of a script in order, without semicolons. This never fails. */
  public static List<SqlText> split(String script) {
    return Script.split(script).stream().map(one -> new SqlText(one.text(), one.start())).toList();
  }

  /** Whether a script ends with a semicolon that closes a statement, so a shell can run it. */
  public static boolean isComplete(String script) {
    return Script.isComplete(script);
  }

  /** A script with asterisks for its credentials, to be shown or kept. Nothing in it moves. */
  public static String withoutSecrets(String script) {
    return Secrets.hide(script);
  }

  /** Reads a name such as {@code db.s."My table"}. */
  public static QualifiedName parseName(String name) {
    return Parser.parseName(name);
  }

  /** Asks about its form, and takes text that is not SQL for a no. */
  public boolean is(Predicate<SqlText> form) {
    try {
      return form.test(this);
    } catch (SqlError reportedWhenRun) {
      return false;
    }
  }

  /** The text with the values of credentials masked, so that it may be shown or saved. */
  public String withoutSecrets() {
    return Secrets.hide(text);
  }

  public int parameterCount() {
    return Parser.parameterCount(text);
  }

  /** Its tokens, without comments. This never fails. */
  public List<Token> tokens() {
    return Script.tokens(text).stream()
        .map(one -> new Token(one.text().toUpperCase(Locale.ROOT), one.offset(), one.start()))
        .toList();
  }

  /** Whether it parses. This never fails. */
  public boolean isStatement() {
    return is(sql -> sql.parameterCount() >= 0);
  }

  public boolean isQuery() {
    return parse() instanceof Statement.Query;
  }

  public boolean isShow() {
    return parse() instanceof Inspection.Show;
  }

  /** Whether it is an INSERT, UPDATE, DELETE, MERGE, TRUNCATE or APPLY. */
  public boolean writesRows() {
    Statement statement = parse();
    return statement instanceof Dml
        || statement instanceof MultiInsert
        || statement instanceof Apply;
  }

  /** Whether it is an INSERT with VALUES, so that each run adds the same number of rows. */
  public boolean insertsValues() {
    Statement statement = parse();
    return statement instanceof Dml.InsertValues
        || (statement instanceof Dml.Insert insert && insert.query().getKind() == SqlKind.VALUES);
  }

  /** Whether it is an INSERT OVERWRITE. */
  public boolean overwrites() {
    Statement statement = parse();
    return (statement instanceof Dml.InsertValues values && values.overwrite())
        || (statement instanceof Dml.Insert insert && insert.overwrite())
        || (statement instanceof MultiInsert multi && multi.overwrite());
  }

  /** Whether it is a PUT or a GET. */
  public boolean transfersFiles() {
    Statement statement = parse();
    return statement instanceof Staging.Put || statement instanceof Staging.Get;
  }

  public boolean createsDatabase() {
    return parse() instanceof Ddl.CreateDatabase || clones(ObjectKind.DATABASE);
  }

  public boolean createsSchema() {
    return parse() instanceof Ddl.CreateSchema || clones(ObjectKind.SCHEMA);
  }

  private boolean clones(ObjectKind kind) {
    return parse() instanceof Ddl.Clone clone && clone.kind() == kind;
  }

  private Statement parse() {
    return Parser.parse(text);
  }
}
