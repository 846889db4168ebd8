package dev.varve.testkit.internal.slt;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.varve.sql.internal.error.Position;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the records of a test file. Blank lines separate them, and comments stand between. */
final class SltParser {
  private static final String RULE = "----";
  private static final Pattern HEAD =
      Pattern.compile(
          "(?<ok>statement +ok)|statement +count +(?<count>\\d{1,18})"
              + "|(?<error>statement +error)(?: +(?<word>.*))?"
              + "|(?<query>query)(?<rowsort> +rowsort)?|clock +(?<time>.*)"
              + "|(?<step>step)(?<ticking> +ticking)?(?: +dies +after +(?<lifetime>\\d{1,9}))?"
              + "(?: +keeps +(?<kept>.*))?|ties +(?<ties>reversed|usual)");

  private final String file;

  SltParser(String file) {
    this.file = file;
  }

  List<SltRecord> parse(String text) {
    List<String> lines = text.lines().toList();
    List<SltRecord> records = new ArrayList<>();
    int next = 0;
    while (next < lines.size()) {
      String head = lines.get(next++).strip();
      int start = next;
      if (!head.isEmpty() && !head.startsWith("#")) {
        while (next < lines.size() && !lines.get(next).isBlank()) {
          next++;
        }
        records.add(record(start, head, lines.subList(start, next)));
      }
    }
    if (records.isEmpty()) {
      throw mistake(1, "The file holds no records, so it tests nothing.");
    }
    return records;
  }

  private SltRecord record(int line, String headLine, List<String> body) {
    Matcher head = HEAD.matcher(headLine);
    if (!head.matches()) {
      throw mistake(
          line,
          "A record starts with 'statement ok', 'statement count N', 'statement error', 'query',"
              + " 'query rowsort', 'clock TIME', 'step' or 'ties reversed', and has no blank line inside. Found: "
              + headLine);
    }
    boolean standsAlone = head.group("time") != null || head.group("ties") != null;
    if (standsAlone && !body.stream().allMatch(rest -> rest.startsWith("#"))) {
      throw mistake(
          line + 1, "A blank line must follow a " + headLine.split(" ", 2)[0] + " record.");
    }
    if (head.group("ties") != null) {
      return new SltRecord.Ties(line, head.group("ties").equals("reversed"));
    }
    if (head.group("step") != null) {
      return new SltRecord.Runs(
          line,
          sql(line, body),
          head.group("ticking") != null,
          head.group("lifetime") == null
              ? Integer.MAX_VALUE
              : Integer.parseInt(head.group("lifetime")),
          Splitter.on(' ').omitEmptyStrings().splitToList(Strings.nullToEmpty(head.group("kept"))));
    }
    if (head.group("time") != null) {
      String move = "ALTER CLOCK SET " + Kind.TEXT.literal(head.group("time"));
      return new SltRecord.Succeeds(line, SqlScript.within(file, new Position(line, 1), move));
    }
    if (head.group("query") != null) {
      int rule = body.stream().map(String::strip).toList().indexOf(RULE);
      if (rule < 0) {
        throw mistake(line, "A query needs the line " + RULE + " between its SQL and its rows.");
      }
      return new SltRecord.Query(
          line,
          sql(line, body.subList(0, rule)),
          body.subList(rule + 1, body.size()),
          head.group("rowsort") != null);
    }
    if (head.group("count") != null) {
      return new SltRecord.Counts(line, sql(line, body), Long.parseLong(head.group("count")));
    }
    if (head.group("error") != null) {
      String word = head.group("word");
      return new SltRecord.Fails(line, sql(line, body), word == null ? "" : word);
    }
    return new SltRecord.Succeeds(line, sql(line, body));
  }

  private SqlScript sql(int line, List<String> lines) {
    SqlScript sql = SqlScript.within(file, new Position(line + 1, 1), String.join("\n", lines));
    if (sql.statements().isEmpty()) {
      throw mistake(line, "This record has no SQL.");
    }
    return sql;
  }

  private InvalidInput mistake(int line, String message) {
    return new InvalidInput(file + ":" + line + ": " + message);
  }
}
