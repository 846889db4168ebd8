package dev.varve.sql.internal.parser;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.SYNTAX_ERROR;

import com.google.common.primitives.Ints;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.OptionValue;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.StageLocation;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.TableFunction;
import dev.varve.sql.internal.syntax.query.Variable;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Schedule;
import dev.varve.sql.internal.syntax.statement.Staging;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Reads the locations of staged files, and builds the syntax that uses them. */
public final class StageSyntax {
  private static final String LOCAL = "file://";
  private static final Set<String> CLOUDS =
      Set.of("s3", "s3china", "s3compat", "s3gov", "gcs", "azure");
  private static final Set<String> CLAUSES =
      Set.of(
          "WHERE", "GROUP", "HAVING", "QUALIFY", "ORDER", "LIMIT", "JOIN", "INNER", "LEFT", "CROSS",
          ",");

  private StageSyntax() {}

  /** The location that a text such as {@code @db.schema.stage/path} spells. */
  public static StageLocation location(String text, Position at) {
    if (isCloudUrl(text)) {
      int colon = text.indexOf(':');
      String url = text.substring(0, colon).toLowerCase(Locale.ROOT) + text.substring(colon);
      return new StageLocation.AtUrl(url.indexOf('/', colon + 3) < 0 ? url + "/" : url, at);
    }
    if (!text.startsWith("@")) {
      throw notALocation(text, at);
    }
    int slash = indexOutsideQuotes(text, '/');
    String stage = text.substring(1, slash < 0 ? text.length() : slash);
    String path = slash < 0 ? "" : text.substring(slash + 1);
    if (stage.equals("~")) {
      return new StageLocation.InUserStage(path, at);
    }
    int percent = indexOutsideQuotes(stage, '%');
    try {
      if (percent == 0 || (percent > 0 && stage.charAt(percent - 1) == '.')) {
        String table = stage.substring(0, percent) + stage.substring(percent + 1);
        return new StageLocation.InTableStage(Parser.parseName(table), path, at);
      }
      return new StageLocation.InNamedStage(Parser.parseName(stage), path, at);
    } catch (SqlError e) {
      throw notALocation(text, at).causedBy(e);
    }
  }

  /** Where a COPY without FROM reads: the stage of its table. */
  static StageLocation ownStage(ObjectName table, Token next) {
    if (!(table instanceof ObjectName.Written written)) {
      throw SYNTAX_ERROR.error("Expected FROM.").at(Tokens.position(next));
    }
    return new StageLocation.InTableStage(written.name(), "", written.position());
  }

  /** Whether a text is meant as a location, rather than as the path of a local file. */
  static boolean isLocation(String text) {
    return text.startsWith("@") || isCloudUrl(text);
  }

  /** Whether a URL with this scheme may be written without quotes. */
  static boolean isScheme(String word) {
    return word.equalsIgnoreCase("file") || CLOUDS.contains(word.toLowerCase(Locale.ROOT));
  }

  public static boolean isCloudUrl(String text) {
    int end = text.indexOf("://");
    return end > 0 && CLOUDS.contains(text.substring(0, end).toLowerCase(Locale.ROOT));
  }

  private static int indexOutsideQuotes(String text, char wanted) {
    boolean quoted = false;
    for (int i = 0; i < text.length(); i++) {
      quoted ^= text.charAt(i) == '"';
      if (!quoted && text.charAt(i) == wanted) {
        return i;
      }
    }
    return -1;
  }

  private static SqlError notALocation(String text, Position at) {
    return SYNTAX_ERROR
        .error(
            "'%s' is not a location. Write @stage/path, @%%table/path, @~/path, or a URL that"
                + " starts with s3://, gcs:// or azure://.",
            text)
        .at(at);
  }

  /** The path in {@code file://path}. */
  static String localPath(String url, Position at) {
    if (!url.regionMatches(true, 0, LOCAL, 0, LOCAL.length()) || url.length() == LOCAL.length()) {
      throw SYNTAX_ERROR.error("Expected a local path such as file:///tmp/data.").at(at);
    }
    return url.substring(LOCAL.length());
  }

  /** A stage in FROM, as a call of {@link Staging#SCAN}. */
  static SqlNode scan(String location, Options options, int width, SqlParserPos at) {
    options.allowOnly(List.of("FILE_FORMAT", "PATTERN"), "a stage in FROM");
    CallBuilder call = new CallBuilder(QualifiedName.of(Staging.SCAN), at);
    call.add(SqlLiteral.createCharString(location, at));
    call.add(SqlLiteral.createExactNumeric(Integer.toString(width), at));
    for (Option option : options.list()) {
      call.add(new Name(option.name(), option.position()), argument(option, at));
    }
    return new TableFunction(call.build());
  }

  static int highestColumnPosition(String sql) {
    int highest = 1;
    Lexer lexer = new Lexer(sql);
    while (lexer.next() != Lexer.Kind.END) {
      if (lexer.kind() == Lexer.Kind.WORD && sql.charAt(lexer.start()) == '$') {
        Integer position = Ints.tryParse(lexer.value().substring(1));
        highest = Math.max(highest, position == null ? Integer.MAX_VALUE : position);
      }
    }
    return highest;
  }

  private static SqlNode argument(Option option, SqlParserPos at) {
    if (option.value() instanceof OptionValue.Variable variable) {
      return new Variable(variable.name(), at);
    } else if (option.value() instanceof OptionValue.Parameter parameter) {
      return new SqlDynamicParam(parameter.index(), at);
    }
    return SqlLiteral.createCharString(
        option.value() instanceof OptionValue.Word word ? word.name().toString() : option.text(),
        at);
  }

  /** Refuses the clauses that Snowflake does not allow in the query of a COPY. */
  static void requireEndOfTransform(Token next) {
    if (next.kind != GrammarConstants.STRING && CLAUSES.contains(next.image)) {
      throw INVALID_QUERY
          .error(
              "COPY only supports a simple SELECT from a stage, which cannot filter, join, group"
                  + " or sort. Use INSERT INTO ... SELECT ... FROM @stage for that.")
          .at(Tokens.position(next));
    }
  }

  /** The expressions, with the stage's alias taken off the columns that they name. */
  static List<SqlNode> unqualified(List<SqlNode> items, @Nullable Name alias) {
    for (SqlNode item : items) {
      for (SqlNode node : SyntaxTrees.nodes(item)) {
        if (alias != null
            && node instanceof SqlIdentifier column
            && column.names.size() == 2
            && column.names.get(0).equals(alias.text())) {
          column.setNames(column.names.subList(1, 2), null);
        }
      }
    }
    return List.copyOf(items);
  }

  /**
   * Turns two arguments that are no expressions into ones: the bare name of VALIDATE's table, and
   * the list in INFER_SCHEMA's {@code FILES => ('a', 'b')}.
   */
  static FunctionCall withPlainArguments(FunctionCall call) {
    List<SqlNode> arguments = call.arguments();
    Map<String, SqlNode> named = new LinkedHashMap<>(call.namedArguments());
    SqlParserPos at = call.getParserPosition();
    if (call.name().equals("VALIDATE")
        && arguments.size() == 1
        && arguments.get(0) instanceof SqlIdentifier table) {
      arguments =
          List.of(SqlLiteral.createCharString(new QualifiedName(table.names).toString(), at));
    } else if (call.name().equals("INFER_SCHEMA")
        && named.get("FILES") instanceof SqlCall list
        && list.getKind() == SqlKind.ROW) {
      named.put("FILES", ExpressionBuilder.function("ARRAY_CONSTRUCT", list.getOperandList(), at));
    } else {
      return call;
    }
    return new FunctionCall(call.qualifiedName(), arguments, named, call.modifiers(), at);
  }

  static Staging alteration(
      ObjectKind kind, boolean ifExists, ObjectName name, Schedule.SetOptions change) {
    return switch (kind) {
      case STAGE -> new Staging.AlterStage(ifExists, name, change.set(), change.unset());
      case PIPE -> new Staging.AlterPipe(ifExists, name, change.set(), change.unset());
      default -> new Staging.AlterFileFormat(ifExists, name, change.set(), change.unset());
    };
  }

  static Options joined(Options first, Options second) {
    return new Options(Stream.concat(first.list().stream(), second.list().stream()).toList());
  }

  /** The outer options, and those of the inner ones that they do not name. */
  static Options overridden(Options inner, Options outer) {
    inner.allowOnly(List.of("FILE_FORMAT", "PATTERN"), "a stage in FROM");
    return joined(
        new Options(inner.list().stream().filter(one -> outer.find(one.name()).isEmpty()).toList()),
        outer);
  }
}
