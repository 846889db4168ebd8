package dev.varve.testkit.internal.infer;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Multimaps;
import dev.varve.testkit.internal.description.Doubt;
import dev.varve.testkit.internal.script.InvalidInput;
import java.util.List;

/**
 * A place where a script cannot run as it is written, and how the reading goes on there.
 *
 * @param error what is wrong, with its place
 */
record Liberty(Liberty.Kind kind, String place, String error) {
  enum Kind {
    /** A query, or a statement about files or the account. */
    BESIDE("set aside, since it cannot run and has no bearing on the load", true),
    STAND_IN("its database or schema is taken to exist", true),
    /** A statement about a table that the load never uses, or one that repeats a CREATE. */
    UNUSED("set aside, since it fails and the load does not need it", false),
    SAMPLE("set aside, since it fails and only adds sample rows", false),
    PROSE("set aside, since it is not SQL", false),
    SEMICOLON("read as if a semicolon came before", false),
    STARTED_GRAPH("read as if the root task were suspended meanwhile", false);

    private final String note;
    private final boolean allowsPass;

    Kind(String note, boolean allowsPass) {
      this.note = note;
      this.allowsPass = allowsPass;
    }
  }

  /** A line for each kind, with every place. */
  static List<String> notes(List<Liberty> liberties) {
    return Multimaps.index(liberties, Liberty::kind).asMap().entrySet().stream()
        .map(
            same ->
                same.getValue().stream()
                    .map(Liberty::place)
                    .distinct()
                    .collect(joining(", ", same.getKey().note + ": ", "")))
        .toList();
  }

  /** The first error that keeps the script from passing. */
  static List<Doubt> doubts(List<Liberty> liberties) {
    String sentence = "The script cannot run as it is written.";
    return liberties.stream()
        .filter(one -> !one.kind.allowsPass)
        .limit(1)
        .map(one -> new Doubt(sentence, new InvalidInput(one.error)))
        .toList();
  }
}
