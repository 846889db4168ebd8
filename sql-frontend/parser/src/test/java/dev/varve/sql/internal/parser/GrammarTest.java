package dev.varve.sql.internal.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.name.ReservedWords;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GrammarTest {
  static List<Cases.Case> expressions() {
    return Cases.read("expressions.txt");
  }

  static List<Cases.Case> statements() {
    return Stream.of("queries.txt", "statements.txt")
        .flatMap(file -> Cases.read(file).stream())
        .toList();
  }

  static List<Cases.Case> errors() {
    return Cases.read("errors.txt");
  }

  @ParameterizedTest
  @MethodSource("expressions")
  void readsAnExpression(Cases.Case example) {
    assertThat(Trees.print(Parser.parseExpression(example.sql()))).isEqualTo(example.outcome());
  }

  @ParameterizedTest
  @MethodSource("statements")
  void readsAStatement(Cases.Case example) {
    assertThat(Trees.print(Parser.parse(example.sql()))).isEqualTo(example.outcome());
  }

  @ParameterizedTest
  @MethodSource("errors")
  void explainsAFailure(Cases.Case example) {
    assertThatThrownBy(() -> Parser.parse(example.sql()))
        .isInstanceOf(SqlError.class)
        .hasMessage(example.outcome());
  }

  @Test
  void everyKeywordThatIsNotReservedIsAName() {
    Set<String> values = Set.of("CASE", "WHEN", "TRUE", "FALSE");
    Set<String> joinWords =
        Set.of(
            "JOIN",
            "INNER",
            "LEFT",
            "RIGHT",
            "FULL",
            "CROSS",
            "NATURAL",
            "ASOF",
            "LATERAL",
            "USING",
            "MATCH_CONDITION");
    for (String word : Grammar.kindsBySpelling().keySet()) {
      if (!Character.isLetter(word.charAt(0)) || ReservedWords.contains(word)) {
        continue;
      }
      assertReadsLikeAnyName("CREATE TABLE # (# INT, b INT DEFAULT 1, PRIMARY KEY (#))", word);
      assertReadsLikeAnyName("ALTER TABLE # ADD # INT", word);
      assertReadsLikeAnyName("ALTER TABLE # DROP #", word);
      assertReadsLikeAnyName("INSERT INTO # (#) SELECT t.# AS # FROM s.# AS #", word);
      if (!values.contains(word)) {
        assertReadsLikeAnyName(
            "SELECT #, a #, f(#), (#) + 1, # IN (1) FROM t WHERE # = 1 GROUP BY # ORDER BY # DESC",
            word);
        assertReadsLikeAnyName(
            "SELECT CASE # WHEN # THEN # END, SUM(#) OVER (PARTITION BY # ORDER BY #)", word);
      }
      if (!values.contains(word) && !joinWords.contains(word)) {
        assertReadsLikeAnyName(
            "WITH # AS (SELECT 1) SELECT #.* FROM # # JOIN u ON #.a = 1 WHERE x", word);
        assertReadsLikeAnyName(
            "MERGE INTO # # USING s ON x WHEN MATCHED THEN UPDATE SET # = #.#", word);
      }
    }
  }

  private static void assertReadsLikeAnyName(String template, String word) {
    String sql = template.replace("#", word);
    assertThat(Trees.print(Parser.parse(sql)))
        .as(sql)
        .isEqualTo(Trees.print(Parser.parse(template.replace("#", "ZZZ"))).replace("ZZZ", word));
  }

  @Test
  void aReservedWordIsANameOnlyInQuotes() {
    for (String word : ReservedWords.all()) {
      assertThatThrownBy(() -> Parser.parse("SELECT 1 AS " + word))
          .as(word)
          .isInstanceOf(SqlError.class);
      assertThat(Trees.print(Parser.parse("DROP TABLE " + QualifiedName.of(word))))
          .contains('"' + word + '"');
    }
  }

  @Test
  void placesCountLinesAndCodePoints() {
    assertThatThrownBy(() -> Parser.parse("SELECT /* a\r\nb */ '😀\r', -- c\n\t'😀' )"))
        .hasMessageContaining("line 4, column 6");
  }

  @Test
  void anItemWithoutAnAliasIsTitledByItsText() {
    SqlSelect select =
        (SqlSelect)
            ((Statement.Query) Parser.parse("SELECT count(*), a  + 1 /* c */, t.b")).query();

    assertThat(select.getSelectList().getList())
        .map(item -> SqlValidatorUtil.alias(item))
        .containsExactly("COUNT(*)", "A  + 1", "B");
  }

  @Test
  void decodesEscapes() {
    SqlLiteral text =
        (SqlLiteral) Parser.parseExpression("'\\t\\n\\0\\101\\x42\\u6E56\\\\\\'''\\d'");
    assertThat(text.getValueAs(String.class)).isEqualTo("\t\n\0AB湖\\''d");
  }

  @Test
  void readsNamesAndCountsParameters() {
    assertThat(Parser.parseName("db..\"a.\"\"b\"").parts())
        .containsExactly("DB", "PUBLIC", "a.\"b");
    assertThatThrownBy(() -> Parser.parseName("a b")).hasMessageContaining("'a b' is not a name");
    assertThat(Parser.parameterCount("SELECT ?, '?' FROM IDENTIFIER(?) -- ?")).isEqualTo(2);
    assertThat(Parser.parameterCount("INSERT INTO t VALUES (:3, :1)")).isEqualTo(3);
  }

  /** Whatever is done to valid SQL, the outcome is a statement or an error with a place. */
  @Test
  void survivesMutations() {
    Random random = new Random(1);
    List<List<String>> samples = new ArrayList<>();
    statements().forEach(example -> samples.add(List.of(example.sql().split("\\b", -1))));
    expressions()
        .forEach(example -> samples.add(List.of(("SELECT " + example.sql()).split("\\b", -1))));
    int accepted = 0;
    for (int trial = 0; trial < 10_000; trial++) {
      List<String> pieces = new ArrayList<>(samples.get(random.nextInt(samples.size())));
      List<String> donor = samples.get(random.nextInt(samples.size()));
      int at = random.nextInt(pieces.size());
      int from = random.nextInt(donor.size());
      pieces.subList(at, Math.min(pieces.size(), at + random.nextInt(4))).clear();
      pieces.addAll(at, donor.subList(from, Math.min(donor.size(), from + random.nextInt(5))));
      String sql = String.join("", pieces);
      try {
        assertThat(Script.split(sql)).allSatisfy(part -> assertThat(sql).contains(part.text()));
        Trees.print(Parser.parse(sql));
        accepted++;
      } catch (SqlError e) {
        assertThat(e.position() != null || e.code() == ErrorCode.EMPTY_STATEMENT)
            .as("%s: %s", sql, e)
            .isTrue();
      } catch (RuntimeException e) {
        throw new AssertionError(sql, e);
      }
    }
    assertThat(accepted).isBetween(500, 7_500);
  }
}
