package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.Lambda;
import dev.varve.sql.internal.syntax.statement.RoutineDeclaration;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.timetravel.TimePointKind;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.Span;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The generated grammar's state, and what its actions ask about the token just read. */
abstract class GrammarBase {
  static final String ONE_DEFAULT = "A column takes one DEFAULT or AUTOINCREMENT.";

  ParameterNumbering parameters = new ParameterNumbering();

  /**
   * The latest SELECT TOP and its last token: an ORDER BY right after it applies before the TOP.
   */
  @Nullable SqlNode selectWithTop;

  @Nullable Token lastTokenOfTop;

  /** Set inside a scripting block. */
  @Nullable ScriptScope script;

  /** Set inside the body of a procedure or function. */
  @Nullable RoutineBuilder enclosingRoutine;

  /** The parameters of the lambdas around the next token. */
  final Deque<List<Lambda.Parameter>> lambdas = new ArrayDeque<>();

  /** How many clauses that attach a policy have been read. */
  int policyClauses;

  /** Whether a bare name can mean a variable of that block, as it cannot inside a statement. */
  boolean namesAreVariables;

  /** Whether the value of a scripting variable is being read. */
  boolean assigning;

  private String sql = "";

  /** The statement, its SELECT and the expression itself are not yet inside anything. */
  private int depth = -3;

  private int highestColumnPosition;

  /** The token just read for 0, the next one for 1, and so on. */
  public abstract Token getToken(int index);

  public abstract Token getNextToken();

  /** A grammar at the start of text that begins at the given place. */
  static Grammar open(String sql, Position origin) {
    Grammar grammar = new Grammar(new Tokens(new Lexer(sql, origin)));
    GrammarBase base = grammar;
    base.sql = sql;
    return grammar;
  }

  // Places and text.

  final SqlParserPos getPos() {
    return pos(getToken(0));
  }

  final SqlParserPos nextPos() {
    return pos(getToken(1));
  }

  private static SqlParserPos pos(Token token) {
    return new SqlParserPos(token.beginLine, token.beginColumn);
  }

  final Span span() {
    return Span.of(getPos());
  }

  final Position position() {
    return Tokens.position(getToken(0));
  }

  final Position nextPosition() {
    return Tokens.position(getToken(1));
  }

  /** The source from a token up to the one just read. */
  final String textFrom(Token first) {
    return sql.substring(((Tokens.Located) first).start, ((Tokens.Located) getToken(0)).end);
  }

  final String source(Token token) {
    return sql.substring(((Tokens.Located) token).start, ((Tokens.Located) token).end);
  }

  // The value of the token just read.

  /** The keys of a path keep their letter case. */
  final String pathKey() {
    Token key = getToken(0);
    return Tokens.isWord(key) ? source(key) : key.image;
  }

  final long longValue() {
    BigDecimal number = Numbers.decimal(getToken(0).image, position());
    require(number.toBigInteger().bitLength() < Long.SIZE, "This number is too large.");
    return number.longValue();
  }

  final int intValue() {
    long number = longValue();
    require(number <= Integer.MAX_VALUE, "This number is too large.");
    return (int) number;
  }

  final QualifiedName nameInString() {
    try {
      return Parser.parseName(getToken(0).image);
    } catch (SqlError e) {
      throw e.at(position());
    }
  }

  final TimePointKind timePointKind() {
    for (TimePointKind kind : TimePointKind.values()) {
      if (kind.name().equals(getToken(0).image)) {
        return kind;
      }
    }
    throw SyntaxErrors.expected("TIMESTAMP, OFFSET, STATEMENT or STREAM", getToken(0), this);
  }

  /** The statement of {@code EXECUTE IMMEDIATE 'text'}. */
  final Statement statementInString() {
    return inString(Grammar::WholeStatement);
  }

  /** The body of a routine, in the string just read. */
  final RoutineDeclaration.Body bodyInString(RoutineBuilder routine) {
    if (routine.isInJavaScript()) {
      return new RoutineDeclaration.JavaScript();
    }
    return script == null
        ? new RoutineDeclaration.Sql(inString(Grammar::WholeFunctionBody))
        : new RoutineDeclaration.Block(inString(Grammar::WholeProgram));
  }

  private <T> T inString(Production<T> production) {
    Token text = getToken(0);
    int quoteLength = source(text).startsWith("$$") ? 2 : 1;
    Grammar inner = open(text.image, new Position(text.beginLine, text.beginColumn + quoteLength));
    GrammarBase base = inner;
    base.depth = depth;
    base.parameters = parameters;
    base.script = script;
    base.enclosingRoutine = enclosingRoutine;
    try {
      return inner.read(production);
    } catch (SqlError e) {
      throw e.at(position());
    }
  }

  /** The {@code ?} just read. In the query of a cursor, it is OPEN that binds it. */
  final SqlDynamicParam nextParameter(SqlParserPos at) {
    return script != null && script.isInCursorQuery()
        ? new SqlDynamicParam(script.slotForCursorParameter(), at)
        : parameter(parameters.next(position()), at);
  }

  /** The word just read, such as CURRENT_DATE, as a call. */
  final SqlNode callWithoutParentheses(SqlParserPos at) {
    String name = getToken(0).image;
    if (assigning && namesAreVariables) {
      throw ErrorCode.INVALID_QUERY
          .error("In the value of a variable, %s needs parentheses. Write %s().", name, name)
          .at(position());
    }
    return FunctionCall.of(name, at);
  }

  /** The client's parameter of an index. */
  final SqlDynamicParam parameter(int index, SqlParserPos at) {
    return new SqlDynamicParam(script == null ? index : script.slotForParameter(index), at);
  }

  /** {@code :name}. */
  final SqlDynamicParam variable(Name name, SqlParserPos at) {
    if (script == null) {
      throw ErrorCode.NOT_SUPPORTED
          .error(
              "Named parameters are not supported. :%s can be a variable of a scripting block, but not in a stored definition.",
              name.text())
          .at(Positions.of(at));
    }
    refuseInLambda(name.text(), at);
    return new SqlDynamicParam(script.variable(name), at);
  }

  final SqlNode columnOrVariable(List<String> parts, SqlParserPos at) {
    if (parts.size() == 1 && isLambdaParameter(parts.get(0))) {
      return new SqlIdentifier(parts, at);
    }
    Optional<Integer> slot =
        namesAreVariables && script != null
            ? script.slotOf(parts, Positions.of(at))
            : Optional.empty();
    if (slot.isPresent()
        || (enclosingRoutine != null && enclosingRoutine.isFunctionArgument(parts))) {
      refuseInLambda(String.join(".", parts), at);
    }
    return slot.isPresent() ? new SqlDynamicParam(slot.get(), at) : new SqlIdentifier(parts, at);
  }

  private boolean isLambdaParameter(String name) {
    return !lambdas.isEmpty()
        && lambdas.stream().flatMap(List::stream).anyMatch(one -> one.name().equals(name));
  }

  private void refuseInLambda(String variable, SqlParserPos at) {
    if (!lambdas.isEmpty()) {
      throw ErrorCode.INVALID_QUERY
          .error(
              "A lambda cannot read the variable or argument %s. Use FLATTEN and ARRAY_AGG.",
              variable)
          .at(Positions.of(at));
    }
  }

  /** For a PIVOT on ANY or on a subquery. */
  final void checkDynamicPivot(SqlParserPos at) {
    if (enclosingRoutine != null) {
      throw ErrorCode.INVALID_QUERY
          .error("In the body of a procedure or function, PIVOT must list its values.")
          .at(Positions.of(at));
    }
  }

  final SqlNode rememberTop(SqlNode select) {
    selectWithTop = select;
    lastTokenOfTop = getToken(0);
    return select;
  }

  /** A tag has no effect here, and a policy must never be ignored. */
  final void refuseTagBasedMasking() {
    for (Token next = getToken(1);
        next.kind != GrammarConstants.EOF && next.kind != GrammarConstants.SEMICOLON;
        next = getToken(1)) {
      if (next.kind == GrammarConstants.SET && getToken(2).kind == GrammarConstants.MASKING) {
        throw UnsupportedSyntax.error("A masking policy on a tag", Tokens.position(next));
      }
      getNextToken();
    }
  }

  final void skipRestOfStatement() {
    while (getToken(1).kind != GrammarConstants.EOF
        && getToken(1).kind != GrammarConstants.SEMICOLON) {
      getNextToken();
    }
  }

  // Failures.

  /** One of the grammar's entry points. */
  interface Production<T> {
    T read(Grammar grammar) throws ParseException;
  }

  /** Runs a production, and words its failure for people. */
  final <T> T read(Production<T> production) {
    Token first = getToken(1);
    try {
      return production.read((Grammar) this);
    } catch (ParseException e) {
      throw SyntaxErrors.explain(e, first, this);
    } catch (StackOverflowError e) {
      throw ErrorCode.LIMIT_EXCEEDED
          .error("The statement is nested too deeply for this thread's stack.")
          .at(position());
    }
  }

  /** Every recursive production passes through here, which bounds the stack. */
  final void enter() {
    if (++depth > StatementLimits.NESTING) {
      throw StatementLimits.nestedTooDeeply(nextPosition());
    }
  }

  final void leave() {
    depth--;
  }

  /** Fails at the token just read. */
  final void require(boolean condition, String otherwise) {
    if (!condition) {
      throw ErrorCode.SYNTAX_ERROR.error("%s", otherwise).at(position());
    }
  }

  final void requireBeforeNext(boolean wasWritten, String clause) {
    if (!wasWritten) {
      throw SyntaxErrors.expected(clause, getToken(1), this);
    }
  }

  /** Refuses the clause that starts at the next token, unless this is its first use. */
  final void once(boolean isFirst) {
    if (!isFirst) {
      throw ErrorCode.SYNTAX_ERROR
          .error("The clause that starts with %s is given twice.", source(getToken(1)))
          .at(nextPosition());
    }
  }

  final SqlNode requireQuery(SqlNode node, Token first) {
    if (!QueryBuilder.isQuery(node)) {
      throw SyntaxErrors.expected("a query", first, this);
    }
    return node;
  }

  final SqlError notSupported(String feature) {
    return UnsupportedSyntax.error(feature, position());
  }

  final void refuseStructuredType(String name) {
    if (Set.of("ARRAY", "OBJECT", "MAP", "VECTOR").contains(name)) {
      throw notSupported("The structured type " + name + "(...)");
    }
  }

  final boolean locationFollows(int index) {
    Token next = getToken(index);
    return next.kind == GrammarConstants.STAGE_PATH
        || (next.kind == GrammarConstants.STRING && StageSyntax.isLocation(next.image));
  }

  /** The highest {@code $n} anywhere in the text, and at least 1. */
  final int highestColumnPosition() {
    if (highestColumnPosition == 0) {
      highestColumnPosition = StageSyntax.highestColumnPosition(sql);
    }
    return highestColumnPosition;
  }
}
