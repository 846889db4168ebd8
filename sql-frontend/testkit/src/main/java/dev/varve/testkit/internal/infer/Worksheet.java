package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.api.SqlText.Token;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.infer.Liberty.Kind;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.script.SqlScript.Part;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the statements of a script whose author ran them one at a time. Such a script may lack a
 * semicolon at the end of a line, and hold headings and queries that do not parse. Any other text
 * that does not parse is a mistake.
 */
final class Worksheet {
  private static final Pattern WORD_OR_ORNAMENT = Pattern.compile("[\\p{L}\\w]+|[-*#.:!?&]");

  private final List<Part> statements = new ArrayList<>();
  private final List<Liberty> liberties = new ArrayList<>();

  /** The names of what the script defines or writes. Text that holds one is no heading. */
  private final Set<String> names;

  /** Throws {@link InvalidInput} at the first mistake. */
  Worksheet(SqlScript script) {
    names =
        script.statements().stream()
            .filter(Worksheet::parses)
            .flatMap(sql -> Outline.of(sql).subjects().stream())
            .map(QualifiedName::last)
            .collect(toSet());
    for (Part part : script.parts()) {
      Optional<Part> rest = Optional.of(part);
      while (rest.isPresent()) {
        rest = takeFirst(rest.get());
      }
    }
  }

  SqlScript statements() {
    return new SqlScript(statements);
  }

  List<Liberty> liberties() {
    return liberties;
  }

  /** Takes what some text starts with, and returns the rest. */
  private Optional<Part> takeFirst(Part part) {
    try {
      Outline unused = Outline.of(part.text());
      statements.add(part);
      return Optional.empty();
    } catch (SqlError error) {
      List<Token> starts = possibleStarts(part);
      int line = requireNonNullElse(error.position(), Position.START).line();
      for (Token next : Lists.reverse(starts)) {
        if (next.start().line() <= line && endsBefore(part, next)) {
          statements.add(before(part, next));
          note(Kind.SEMICOLON, part.from(next), part.describe(error));
          return Optional.of(part.from(next));
        }
      }
      return setAside(part, starts, error);
    }
  }

  private Optional<Part> setAside(Part part, List<Token> starts, SqlError error) {
    boolean isSql = FirstWords.startsStatement(tokens(part).get(0).text());
    Optional<Token> next = starts.stream().filter(one -> !isSql || !mayContinue(one)).findFirst();
    Part first = next.map(one -> before(part, one)).orElse(part);
    Optional<String> copied = copiedTable(first);
    boolean isHarmless =
        isSql
            ? (copied.isPresent() || FirstWords.isBesideTheLoad(first.text()))
                && !mayHideAnother(first)
            : isProse(first);
    if (!isHarmless) {
      throw new InvalidInput(part.describe(error), error);
    }
    copied.ifPresent(table -> statements.add(first.withText("COPY INTO " + table + " FROM @~")));
    note(isSql ? Kind.BESIDE : Kind.PROSE, first, part.describe(error));
    if (isSql) {
      next.ifPresent(one -> note(Kind.SEMICOLON, part.from(one), part.describe(error)));
    }
    return next.map(part::from);
  }

  /** Another statement may start within a line, or lie inside a quote that was left open. */
  private static boolean mayHideAnother(Part part) {
    List<String> words = Lists.transform(tokens(part), Token::text);
    return words.stream().anyMatch(word -> word.contains("\n") || word.equals(";"))
        || (!List.of("GRANT", "REVOKE").contains(words.get(0))
            && words.stream().skip(1).anyMatch(FirstWords::startsChange));
  }

  /** Whether a line may go on with a statement that writes no row. */
  private static boolean mayContinue(Token first) {
    return FirstWords.startsQuery(first.text())
        || List.of("WITH", "COMMENT", "SET", "START").contains(first.text());
  }

  /** The words that start a later line, and could start a statement. */
  private static List<Token> possibleStarts(Part part) {
    List<Token> tokens = tokens(part);
    // After a semicolon come the steps of a block.
    return IntStream.range(1, tokens.size())
        .takeWhile(i -> !tokens.get(i).text().equals(";"))
        .filter(i -> tokens.get(i).start().line() > tokens.get(i - 1).start().line())
        .mapToObj(tokens::get)
        .filter(one -> FirstWords.startsStatement(one.text()))
        .toList();
  }

  /** A query after a write that reads tables may lack a UNION, and not a semicolon. */
  private static boolean endsBefore(Part part, Token next) {
    String first = part.text().substring(0, next.offset());
    if (!parses(first)) {
      return false;
    }
    Outline outline = Outline.of(first);
    return !List.of("SELECT", "WITH").contains(next.text())
        || outline.action() == Action.READ
        || !parses(first + "\nUNION ALL SELECT 1")
        || outline.flattened().stream().allMatch(one -> one.reads().isEmpty());
  }

  private boolean isProse(Part part) {
    List<String> words = Lists.transform(tokens(part), Token::text);
    return !FirstWords.mayStartSql(words.get(0))
        && words.stream().allMatch(WORD_OR_ORNAMENT.asMatchPredicate())
        && Collections.disjoint(words, names);
  }

  /** The table of a COPY. No file is ever loaded, so the rest of it does not matter. */
  private static Optional<String> copiedTable(Part part) {
    List<Token> tokens = tokens(part);
    if (!tokens.get(0).text().equals("COPY")) {
      return Optional.empty();
    }
    return tokens.stream()
        .skip(3)
        .filter(one -> one.text().equals("(") || one.text().equals("FROM"))
        .findFirst()
        .map(end -> part.text().substring(tokens.get(2).offset(), end.offset()))
        .filter(table -> parses("TRUNCATE TABLE " + table));
  }

  private void note(Kind kind, Part part, String error) {
    liberties.add(new Liberty(kind, part.place(), error));
  }

  private static Part before(Part part, Token next) {
    return part.withText(SqlText.split(part.text().substring(0, next.offset())).get(0).text());
  }

  private static List<Token> tokens(Part part) {
    return SqlText.of(part.text()).tokens();
  }

  private static boolean parses(String sql) {
    return SqlText.of(sql).isStatement();
  }
}
