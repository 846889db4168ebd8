package dev.varve.testkit.internal.report;

import static dev.varve.testkit.internal.report.SavedChecks.EARLIER;
import static dev.varve.testkit.internal.report.SavedChecks.VIEW;
import static dev.varve.testkit.internal.report.SavedChecks.none;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.internal.judge.FlaggedVersions;
import dev.varve.testkit.internal.report.SavedChecks.Check;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.run.TargetTable.Keeps;
import dev.varve.testkit.internal.run.TargetTable.Mark;
import dev.varve.testkit.internal.run.TargetTable.Shown;
import dev.varve.testkit.internal.run.TargetTable.SurrogateKey;
import dev.varve.testkit.internal.run.TargetTable.VersionNumber;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The laws of {@link FlaggedVersions}, as the queries of a saved test. */
final class SavedVersionChecks {
  private final TargetTable target;
  private final FlaggedVersions laws;
  private final String before;
  private final String after = VIEW + " WHERE NOT varve_deleted";
  private final String isOn;
  private final String key;
  private final String values;

  /**
   * @param looksBack whether the test keeps the rows from before the last batch
   */
  SavedVersionChecks(TargetTable target, Feed feed, boolean looksBack) {
    this.target = target;
    this.laws = new FlaggedVersions(target, feed);
    this.before = looksBack ? EARLIER + " WHERE NOT varve_deleted" : VIEW + " WHERE FALSE";
    this.isOn = SavedChecks.isOn(target, target.versionFlag().orElseThrow());
    this.key = list(target.key().stream());
    this.values =
        list(
            Stream.concat(
                target.key().stream(),
                target.values().stream().filter(one -> one.keeps() == Keeps.HISTORY)));
  }

  List<Check> checks() {
    List<Check> checks = new ArrayList<>();
    String retired = " AND NOT " + isOn;
    if (laws.keepsRows()) {
      checks.add(none("Every version stays.", without(before, after)));
      checks.add(none("Old versions stay old.", without(before + retired, after + retired)));
      checks.add(
          none(
              "Only a current version becomes old.",
              "SELECT %1$s FROM (%2$s)\nEXCEPT SELECT %1$s FROM %3$s AND %5$s\nEXCEPT SELECT %1$s FROM %4$s AND %5$s"
                  .formatted(
                      values, without(after + retired, before + retired), before, after, isOn)));
    } else if (laws.keepsValues()) {
      checks.add(
          none(
              "The values of every version stay.",
              "SELECT %1$s FROM %2$s\nEXCEPT SELECT %1$s FROM %3$s"
                  .formatted(values, before, after)));
    }
    for (String column : marks(SurrogateKey.class)) {
      checks.add(
          none(
              "No two rows share a surrogate key.",
              "SELECT %1$s FROM %2$s GROUP BY %1$s HAVING COUNT(*) > 1".formatted(column, VIEW)));
    }
    for (String column : marks(VersionNumber.class)) {
      checks.add(
          none(
              "Version numbers grow.",
              "SELECT %1$s, %2$s FROM %3$s\nQUALIFY COUNT(*) OVER (PARTITION BY %1$s, %2$s) > 1\n  OR (%4$s AND %2$s < MAX(%2$s) OVER (PARTITION BY %1$s))"
                  .formatted(key, column, after, isOn)));
    }
    return checks;
  }

  /** Equal rows are numbered, so that each of the others takes away just one. */
  private String without(String rows, String others) {
    String identity =
        String.join(", ", Lists.asList(values, marks(SurrogateKey.class).toArray(String[]::new)));
    String numbered =
        "SELECT %1$s, ROW_NUMBER() OVER (PARTITION BY %1$s ORDER BY %2$s) AS varve_copy FROM "
            .formatted(identity, key);
    return numbered + rows + "\nEXCEPT " + numbered + others;
  }

  private List<String> marks(Class<? extends Mark> kind) {
    return target.marks().stream()
        .filter(kind::isInstance)
        .map(one -> target.name().sql(one.column()))
        .toList();
  }

  private String list(Stream<Shown> columns) {
    return columns.map(one -> target.name().sql(one.column())).collect(joining(", "));
  }
}
