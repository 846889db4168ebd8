package dev.varve.sql.internal.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Finds the name that someone probably meant. */
public final class Suggestions {
  private Suggestions() {}

  /** A sentence, with a leading space, that offers the nearest name; empty if none is near. */
  public static String didYouMean(String name, Collection<String> candidates) {
    int tolerance = name.length() <= 4 ? 1 : name.length() <= 12 ? 2 : 3;
    return candidates.stream()
        .filter(candidate -> Math.abs(candidate.length() - name.length()) <= tolerance)
        .filter(candidate -> !candidate.equals(name) && distance(name, candidate) <= tolerance)
        .min(
            Comparator.<String>comparingInt(candidate -> distance(name, candidate))
                .thenComparing(Comparator.naturalOrder()))
        .map(nearest -> " Did you mean " + quotedIfNeeded(nearest) + "?")
        .orElse("");
  }

  private static String quotedIfNeeded(String name) {
    return name.equals(name.toUpperCase(Locale.ROOT)) ? name : '"' + name + '"';
  }

  /** Edits between two names in any letter case; swapping two neighbours is one edit. */
  private static int distance(String first, String second) {
    String a = first.toUpperCase(Locale.ROOT);
    String b = second.toUpperCase(Locale.ROOT);
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}
