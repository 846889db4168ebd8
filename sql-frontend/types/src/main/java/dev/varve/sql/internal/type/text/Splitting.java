package dev.varve.sql.internal.type.text;

import com.google.common.base.Splitter;
import java.util.Collections;
import java.util.List;
import java.util.StringTokenizer;

/** The ways in which SQL cuts text into pieces. */
public final class Splitting {
  private Splitting() {}

  /** The parts around a separator, empty ones too, as in SPLIT. An empty separator cuts nothing. */
  public static List<String> parts(String text, String separator) {
    return separator.isEmpty() ? List.of(text) : Splitter.on(separator).splitToList(text);
  }

  /** The runs of characters between any of the delimiters, never empty, as in STRTOK. */
  public static List<String> tokens(String text, String delimiters) {
    return Collections.list(new StringTokenizer(text, delimiters)).stream()
        .map(String.class::cast)
        .toList();
  }
}
