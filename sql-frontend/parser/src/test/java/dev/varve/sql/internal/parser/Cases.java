package dev.varve.sql.internal.parser;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads the files of cases beside the tests: a line of SQL, then an indented line for its outcome.
 */
final class Cases {
  record Case(String sql, String outcome) {}

  private Cases() {}

  static List<Case> read(String file) {
    try {
      List<String> lines =
          Resources.readLines(Resources.getResource(Cases.class, file), StandardCharsets.UTF_8)
              .stream()
              .filter(line -> !line.isEmpty() && !line.startsWith("#"))
              .toList();
      return IntStream.range(0, lines.size() / 2)
          .mapToObj(i -> new Case(lines.get(2 * i), lines.get(2 * i + 1).strip()))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
