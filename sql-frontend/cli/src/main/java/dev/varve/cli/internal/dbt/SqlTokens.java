package dev.varve.cli.internal.dbt;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts SQL into tokens, so that two recordings can be compared literal by literal. */
final class SqlTokens {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)(?<comment>--[^\\n]*+|//[^\\n]*+|/\\*.*?\\*/)"
              + "|'(?:[^'\\\\]++|\\\\.|'')*+'|\\$\\$.*?\\$\\$|\"[^\"]*+\""
              + "|\\d++(?:\\.\\d++)?(?![\\w$])|[\\w$]++|\\s++|.");

  private SqlTokens() {}

  /** The tokens, which joined give the statement without its comments and its semicolon. */
  static List<String> of(String sql) {
    List<String> tokens = new ArrayList<>();
    String gap = "";
    for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
      if (token.group("comment") != null || token.group().isBlank()) {
        gap = gap.equals("\n") || token.group().contains("\n") ? "\n" : " ";
      } else {
        if (!gap.isEmpty() && !tokens.isEmpty()) {
          tokens.add(gap);
        }
        tokens.add(token.group());
        gap = "";
      }
    }
    while (!tokens.isEmpty() && tokens.get(tokens.size() - 1).matches("[;\\s]")) {
      tokens.remove(tokens.size() - 1);
    }
    return tokens;
  }

  static String plain(String sql) {
    return String.join("", of(sql));
  }

  static boolean isText(String token) {
    return token.length() > 1 && token.startsWith("'");
  }

  static boolean isNumber(String token) {
    return token.matches("\\d+(\\.\\d+)?");
  }
}
