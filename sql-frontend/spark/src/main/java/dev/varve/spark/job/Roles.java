package dev.varve.spark.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The part that each column plays in the history, as the options say. */
final class Roles {
  static final String FROM = "valid_from";
  static final String TO = "valid_to";

  /** {@code varve history} leaves out a first column of such a name if it only numbers the rows. */
  private static final Pattern INDEX =
      Pattern.compile("(?i)Unnamed: 0|index|#|row_number|__index_level_\\d+__");

  final List<String> keys;
  final List<String> times;
  final List<String> tieBreaks;
  final List<String> text;
  final Optional<DeletionMark> deletionMark;

  /** The columns of the result, before the period. */
  final List<String> shown = new ArrayList<>();

  final List<String> tracked;

  /** The columns that differ from row to row even where nothing has changed. */
  final List<String> steering;

  Roles(Input input, JobOptions options) {
    keys = input.find("--key", options.keys);
    times = input.find("--time", options.times);
    tieBreaks = input.find("--tie-break", options.tieBreaks);
    text = input.find("--text", options.text);
    deletionMark = Optional.ofNullable(options.deleted).map(d -> DeletionMark.parse(d, input));
    steering =
        Stream.of(times.stream(), tieBreaks.stream(), deletionMark.map(m -> m.column()).stream())
            .flatMap(names -> names)
            .toList();
    List<String> excepted = input.find("--except", options.excepted);
    List<String> chosen = input.find("--track", options.tracked);
    refuseBoth(keys, "--key", times, "--time");
    refuseBoth(keys, "--key", excepted, "--except");
    refuseBoth(chosen, "--track", excepted, "--except");
    for (String name : input.names()) {
      if (!excepted.contains(name) && !yieldsToPeriod(name)) {
        shown.add(name);
      }
    }
    for (String name : shown) {
      if ((name.equals(input.names().get(0)) || name.startsWith("__"))
          && INDEX.matcher(name).matches()
          && Stream.of(keys, steering, chosen).noneMatch(named -> named.contains(name))) {
        throw new BadInput(
            "The column %s may only number the rows. Name it with --except, or else with --track.",
            name);
      }
    }
    tracked =
        shown.stream()
            .filter(name -> chosen.isEmpty() ? !steering.contains(name) : chosen.contains(name))
            .toList();
  }

  /** A time column may have the name of the period's start, which then takes its place. */
  private boolean yieldsToPeriod(String name) {
    boolean clashes = Names.match(name, FROM) || Names.match(name, TO);
    if (clashes && !times.contains(name)) {
      throw new BadInput(
          "The result adds %s and %s, but the input has a column %s too. Leave it out with --except.",
          FROM, TO, name);
    }
    return clashes;
  }

  private static void refuseBoth(
      List<String> columns, String option, List<String> others, String other) {
    for (String column : columns) {
      if (others.contains(column)) {
        throw new BadInput("The column %s cannot be in both %s and %s.", column, option, other);
      }
    }
  }
}
