package dev.varve.sql.internal.parser;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.sql.internal.name.ReservedWords;
import dev.varve.sql.internal.syntax.Positions;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The grammar's decisions that a token's kind alone cannot make. Most come from Snowflake letting
 * nearly any keyword be a name: in {@code FROM t limit 5} LIMIT is a clause, in {@code FROM t
 * limit} an alias.
 */
abstract class Lookahead extends GrammarBase implements GrammarConstants {
  private static final Set<String> UNSUPPORTED_TABLE_CLAUSES =
      Set.of("MATCH_RECOGNIZE", "RESAMPLE");

  /** More than any lambda has before its arrow. */
  private static final int LAMBDA_HEAD_TOKENS = 32;

  /** The kind of the token that many ahead. */
  final int next(int index) {
    return getToken(index).kind;
  }

  /** The token that many ahead if it is an unquoted word, otherwise empty text. */
  private String word(int index) {
    return Tokens.isWord(getToken(index)) ? getToken(index).image : "";
  }

  // Expressions.

  final boolean predicateFollows() {
    return switch (next(1)) {
      case EQ, NE, NE2, LT, LE, GT, GE, IS -> true;
      default -> isNegatable(next(next(1) == NOT ? 2 : 1));
    };
  }

  private static boolean isNegatable(int kind) {
    return switch (kind) {
      case IN, BETWEEN, LIKE, ILIKE, RLIKE, REGEXP -> true;
      default -> false;
    };
  }

  final boolean typedLiteralFollows() {
    if (next(1) == STRING && Set.of("DECFLOAT", "UUID").contains(word(0))) {
      throw notSupported("The type " + word(0));
    }
    return (next(1) == STRING || next(1) == VARIABLE) && TypeWords.startsLiteral(word(0));
  }

  /** Whether an arrow comes after nothing but the names and types of parameters. */
  final boolean lambdaFollows() {
    int depth = 0;
    for (int index = 1; index <= LAMBDA_HEAD_TOKENS && depth >= 0; index++) {
      switch (next(index)) {
        case THIN_ARROW -> {
          return depth == 0 && index > 1;
        }
        case LPAREN -> depth++;
        case RPAREN -> depth--;
        case COMMA, INTEGER -> depth = depth == 0 ? -1 : depth;
        default ->
            depth = Tokens.isWord(getToken(index)) || next(index) == QUOTED_NAME ? depth : -1;
      }
    }
    return false;
  }

  final boolean isCallWithoutParentheses() {
    return next(1) != LPAREN && next(1) != DOT && ReservedWords.isCallWithoutParentheses(word(0));
  }

  /** FROM FIRST or FROM LAST, as opposed to FROM and a table of that name. */
  final boolean countingEndFollows() {
    return next(1) == FROM
        && (next(2) == FIRST || next(2) == LAST)
        && (next(3) == OVER || next(3) == IGNORE || next(3) == RESPECT);
  }

  final void refuseNamedWindow() {
    if (next(1) == OVER && (next(2) == WORD || next(2) == QUOTED_NAME)) {
      getNextToken();
      throw notSupported("A named window");
    }
  }

  final boolean loneDefaultFollows() {
    return next(1) == DEFAULT_
        && switch (next(2)) {
          case COMMA, RPAREN, WHERE, FROM, WHEN, SEMICOLON, EOF -> true;
          default -> false;
        };
  }

  /** Reads the unit of {@code INTERVAL '3' DAY}, if there is one, and gives it after a space. */
  final String intervalUnit() {
    if (!TypeWords.isIntervalUnit(word(1))
        || getToken(0).image.chars().anyMatch(Character::isLetter)) {
      return "";
    }
    String unit = getNextToken().image;
    if (next(1) == LPAREN || (next(1) == TO && TypeWords.isIntervalUnit(word(2)))) {
      throw notSupported("The INTERVAL data type");
    }
    return " " + unit;
  }

  /** Reads the further words of a type's name, if it has any, and gives them after a space. */
  final String typeNameSuffix() {
    for (List<String> suffix : TypeWords.SUFFIXES) {
      int matched = 0;
      while (matched < suffix.size() && suffix.get(matched).equals(word(matched + 1))) {
        matched++;
      }
      if (matched == suffix.size() && TypeWords.mayFollow(getToken(0).image, suffix)) {
        suffix.forEach(word -> getNextToken());
        return " " + String.join(" ", suffix);
      }
    }
    return "";
  }

  // Queries.

  /** Whether a comma follows, and is not the one that may end a select list. */
  final boolean anotherItemFollows() {
    return next(1) == COMMA
        && switch (next(2)) {
          case FROM,
              INTO,
              WHERE,
              GROUP,
              HAVING,
              QUALIFY,
              ORDER,
              UNION,
              INTERSECT,
              EXCEPT,
              SET_MINUS,
              RPAREN,
              SEMICOLON,
              EOF ->
              false;
          default -> !startsClause(2);
        };
  }

  final boolean columnAliasFollows() {
    return Tokens.isName(getToken(1)) && !startsClause(1);
  }

  final boolean tableAliasFollows() {
    return switch (next(1)) {
      case JOIN, INNER, LEFT, RIGHT, FULL, CROSS, NATURAL, ASOF, LATERAL, USING, MATCH_CONDITION ->
          false;
      default ->
          columnAliasFollows()
              && !pivotFollows()
              && !(next(2) == LPAREN && UNSUPPORTED_TABLE_CLAUSES.contains(word(1)));
    };
  }

  final boolean pivotFollows() {
    return (next(1) == PIVOT && next(2) == LPAREN)
        || (next(1) == UNPIVOT && (next(2) == LPAREN || next(2) == INCLUDE || next(2) == EXCLUDE));
  }

  /** Whether the word that many ahead, though it could be a name, starts a clause. */
  private boolean startsClause(int index) {
    return switch (next(index)) {
      case LIMIT, OFFSET -> startsRowCount(index + 1);
      case FETCH ->
          next(index + 1) == FIRST || next(index + 1) == NEXT || startsRowCount(index + 1);
      case WHEN -> true;
      default -> word(index).equals("COLLATE") && next(index + 1) == STRING;
    };
  }

  private boolean startsRowCount(int index) {
    return switch (next(index)) {
      case INTEGER, NULL, STRING, VARIABLE, HOOK -> true;
      case COLON -> next(index + 1) == INTEGER || script != null;
      default -> false;
    };
  }

  /** Whether a dotted name and a parenthesis follow, other than IDENTIFIER(...). */
  final boolean tableFunctionFollows() {
    int last = 1;
    while (last < StatementLimits.NAME_PARTS * 2 && next(last + 1) == DOT) {
      last += 2;
    }
    return next(last + 1) == LPAREN && next(1) != IDENTIFIER && Tokens.isName(getToken(1));
  }

  // Definitions and other statements.

  final boolean propertyFollows() {
    return switch (next(1)) {
      case CLUSTER, COMMENT, COPY, REQUIRE, EXECUTE, ROW, TAG, WITH -> true;
      default -> (next(2) == EQ || next(2) == ARROW) && Tokens.isName(getToken(1));
    };
  }

  final boolean typeFollows() {
    return next(1) == INTERVAL || (next(1) == WORD && next(2) != STRING);
  }

  final boolean constraintPropertyFollows() {
    return switch (next(1)) {
      case RELY,
          NORELY,
          ENFORCED,
          DEFERRABLE,
          ENABLE,
          DISABLE,
          VALIDATE,
          NOVALIDATE,
          INITIALLY,
          MATCH,
          ON ->
          true;
      case NOT -> next(2) != NULL;
      default -> false;
    };
  }

  final boolean tableChangeFollows() {
    return switch (next(1)) {
      case ADD, ALTER, MODIFY, RENAME -> true;
      case DROP -> next(2) != CLUSTERING || next(3) != KEY;
      default -> false;
    };
  }

  final boolean subjectOfShowContinues() {
    return switch (next(1)) {
      case HISTORY, STARTS, LIMIT -> false;
      default -> Tokens.isWord(getToken(1)) && Tokens.isName(getToken(1));
    };
  }

  final boolean scopeKindFollows() {
    return switch (next(1)) {
      case ACCOUNT, SESSION, DATABASE, SCHEMA, TABLE, VIEW, TASK, ROLE, USER -> true;
      // Without a name after it, this is a schema of that name.
      case WAREHOUSE -> Tokens.isName(getToken(2)) && !startsClause(2) && next(2) != STARTS;
      default -> false;
    };
  }

  /** Two names in a row are a kind of scope that SHOW lacks here, and an object of that kind. */
  final void refuseOtherScope(@Nullable String kind) {
    if (kind == null && Tokens.isWord(getToken(1)) && next(1) != STARTS && next(1) != LIMIT) {
      throw notSupported("This scope of SHOW");
    }
  }

  final boolean scopeNameFollows() {
    return columnAliasFollows() && !(next(1) == STARTS && next(2) == WITH);
  }

  // Scripting.

  /** Whether a block follows, as opposed to the BEGIN of a transaction. */
  final boolean blockFollows() {
    if (next(1) != BEGIN) {
      return next(1) == DECLARE;
    }
    return switch (next(2)) {
      case SEMICOLON, EOF -> false;
      case WORK, TRANSACTION, NAME -> next(3) == COLON;
      default -> true;
    };
  }

  final boolean stepFollows() {
    return switch (next(1)) {
      case END, ELSE, ELSEIF, EXCEPTION, WHEN, EOF -> false;
      case UNTIL -> next(2) == COLON;
      default -> true;
    };
  }

  /** Whether a system function follows as a step of its own, as SYSTEM$LOG may. */
  final boolean systemCallFollows() {
    return word(1).startsWith("SYSTEM$") && next(2) == LPAREN;
  }

  final boolean endsStatement(int index) {
    return next(index) == SEMICOLON || next(index) == EOF || next(index) == RPAREN;
  }

  final void refuseAsync() {
    if (Set.of("ASYNC", "AWAIT", "CANCEL").contains(word(1)) && next(2) != COLON) {
      throw UnsupportedSyntax.error("An asynchronous child job", nextPosition());
    }
  }

  final void refuseLoopOverQuery(SqlNode source) {
    if (QueryBuilder.isQuery(source) && next(1) != TO) {
      throw NOT_SUPPORTED
          .error("A FOR loop over a query is not supported. Declare a cursor for the query.")
          .at(Positions.of(source));
    }
  }

  final void refuseBlockAsFunction() {
    if (blockFollows() && Tokens.isWord(getToken(2))) {
      throw UnsupportedSyntax.error("A scripting block as a function's body", nextPosition());
    }
  }
}
