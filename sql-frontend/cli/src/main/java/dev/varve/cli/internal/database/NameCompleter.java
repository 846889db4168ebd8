package dev.varve.cli.internal.database;

import com.google.common.base.Splitter;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.ListedObject;
import dev.varve.sql.internal.function.builtin.Functions;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Completes keywords, functions and the database's own names, in the case that was typed. */
final class NameCompleter implements Completer {
  private static final String KEYWORDS =
      """
      ADVANCE AGAINST ALTER APPLY BEGIN BETWEEN BOOLEAN CHANGES CHECK CLOCK COLUMNS COMMIT COPY
      CREATE DATABASE DELETE DESCRIBE DISTINCT DROP DYNAMIC EXCEPT EXISTS EXPLAIN FROM GROUP HAVING
      HISTORY INFORMATION INSERT INTEGER INTERSECT INTO JOIN KEYS LIMIT MATCHED MERGE NULL NUMBER
      ORDER OVERLAPS PARTITION PERIOD PORTION PRIMARY QUALIFY READ_CSV READ_JSON READ_PARQUET READ_XLSX
      REFRESH REPLACE
      ROLLBACK SCHEMA SELECT SEQUENCE SHOW SNAPSHOT STORED STREAM TABLE TABLES TASK TEMPORARY THEN
      TIMESTAMP TRACK TRUNCATE UNION UPDATE USING VALUES VARCHAR VARIANT VIEW WHEN WHERE WITH WITHOUT
      """;

  private final ClientSession session;

  NameCompleter(ClientSession session) {
    this.session = session;
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    completions(line.word()).forEach(word -> candidates.add(new Candidate(word)));
  }

  List<String> completions(String typed) {
    if (typed.startsWith(".")) {
      return Shell.COMMANDS;
    }
    Set<String> words = new TreeSet<>();
    for (ListedObject object : session.catalog().objects(any -> true)) {
      words.addAll(object.name().parts());
      object.columns().forEach(column -> words.add(column.name()));
    }
    if (!typed.isEmpty()) {
      words.addAll(Functions.names());
      Splitter.onPattern("\\s").split(KEYWORDS).forEach(words::add);
    }
    String start = typed.toUpperCase(Locale.ROOT);
    boolean lower = !typed.equals(start);
    return words.stream()
        .filter(word -> word.startsWith(start) && word.matches("[\\p{L}_][\\p{L}\\d_$]*"))
        .filter(word -> word.equals(word.toUpperCase(Locale.ROOT)))
        .map(word -> lower ? word.toLowerCase(Locale.ROOT) : word)
        .toList();
  }
}
