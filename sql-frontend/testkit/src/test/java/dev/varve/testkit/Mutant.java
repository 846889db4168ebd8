package dev.varve.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A script after one mechanical change.
 *
 * @param change the line, and what took the place of what
 */
record Mutant(String change, String sql) {
  private record Edit(String pattern, String replacement) {}

  private static final String GROUP = "\\((?:[^()]|\\((?:[^()]|\\([^()]*\\))*\\))*\\)";

  /** A condition, up to the next AND, OR or clause. */
  private static final String CONDITION =
      "(?:(?!\\b(?:AND|OR|THEN|WHEN|WHERE|QUALIFY|GROUP|UNION|JOIN|LEFT|ASOF)\\b)(?:\\b\\w+\\b|[^\\w();]|"
          + GROUP
          + "))++";

  private static final List<Edit> EDITS =
      List.of(
          new Edit("\\b(?:AND|OR)\\b" + CONDITION, " "),
          new Edit("\\b(WHERE|QUALIFY|ON)\\b" + CONDITION + "(?:AND|OR)\\b", "$1"),
          new Edit("\\b(?:WHERE|QUALIFY)\\b" + CONDITION + "(?!AND|OR)", " "),
          new Edit("\\bOR\\b(?! REPLACE)", "AND"),
          new Edit("\\bIS DISTINCT FROM\\b", "<>"),
          new Edit("\\bEQUAL_NULL\\(([\\w.]+), ", "($1 = "),
          new Edit("\\bIS NULL\\b", "IS NOT NULL"),
          new Edit("\\bNOT (?!NULL|MATCHED)", ""),
          new Edit("<>", "="),
          new Edit(" >=? ", " < "),
          new Edit(" > ", " >= "),
          new Edit(" >= ", " > "),
          new Edit("(?<=SELECT )DISTINCT\\b", ""),
          new Edit("\\bUNION\\b(?! ALL)", "UNION ALL"),
          new Edit("\\bLEAD\\(", "LAG("),
          new Edit("\\bLAG\\(", "LEAD("),
          new Edit("\\bMAX\\(", "MIN("),
          new Edit("\\bMIN\\(", "MAX("),
          new Edit("\\bPARTITION BY [\\w.]+(?:, ?[\\w.]+)*", ""),
          new Edit(" DESC\\b", ""),
          new Edit("(ORDER BY [\\w.]+)\\)", "$1 DESC)"),
          new Edit("\\b(HASH|ARRAY_CONSTRUCT)\\([\\w.]+, ?", "$1("),
          new Edit(", \\w+ = (?:'\\w+'|FALSE|0|s\\.\\w+)", ""),
          new Edit("(?s)\\bBEGIN(?: TRANSACTION)?;(.*?)\\bCOMMIT;", "$1"),
          new Edit("(?m)^ *(?:UPDATE|DELETE|INSERT|MERGE|TRUNCATE)\\b[^;]*;", ""));

  /** Every mutant of a script. Its comments and its constraints are left alone. */
  static List<Mutant> of(String script) {
    String sql = script.replaceAll("(?m)^(?:--|#).*", "");
    List<Mutant> mutants = new ArrayList<>();
    for (Edit edit : EDITS) {
      Matcher found = Pattern.compile(edit.pattern(), Pattern.CASE_INSENSITIVE).matcher(sql);
      for (int from = 0; found.find(from); from = found.start() + 1) {
        StringBuilder mutated = new StringBuilder();
        found.appendReplacement(mutated, edit.replacement());
        String replacement = mutated.substring(found.start());
        long line = sql.substring(0, found.start() + 1).lines().count();
        if (!sql.regionMatches(true, found.start(), "OR REPLACE", 0, 10)) {
          mutants.add(
              new Mutant(
                  "%d: %s -> %s".formatted(line, brief(found.group()), brief(replacement)).strip(),
                  mutated + sql.substring(found.end())));
        }
      }
    }
    return mutants;
  }

  private static String brief(String text) {
    String line = text.replaceAll("\\s+", " ").strip();
    return line.substring(0, Math.min(line.length(), 60));
  }
}
