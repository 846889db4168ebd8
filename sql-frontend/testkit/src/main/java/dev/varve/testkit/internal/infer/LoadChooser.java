package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.api.lineage.ColumnPath;
import dev.varve.sql.internal.api.lineage.ColumnUse;
import dev.varve.sql.internal.api.lineage.ColumnUses;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.judge.Oracle;
import dev.varve.testkit.internal.judge.Trial;
import dev.varve.testkit.internal.run.Disturbance;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TableName;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a pipeline under each load that its sources could have, and keeps the reading that fits.
 */
final class LoadChooser {
  private LoadChooser() {}

  static Rig choose(PipelineSpec spec, Setting setting, TableName target) {
    Rig rig = likeliest(spec, setting, target);
    if (spec.namesSources() || !rig.sources().isUnion()) {
      return rig;
    }
    List<TableName> first = firstLoads(rig);
    if (!first.isEmpty()) {
      return without(first, "is taken for a first load that never changes", spec, setting, target);
    } else if (tagsItsSources(rig, setting)) {
      List<TableName> rest =
          rig.sources().tables().stream().skip(1).map(SourceTable::name).toList();
      return without(rest, "has keys of its own in " + target, spec, setting, target);
    }
    return rig;
  }

  /** A reading in which some sources get no rows. It can fail, but not pass. */
  private static Rig without(
      List<TableName> idle, String reason, PipelineSpec spec, Setting setting, TableName target) {
    String sentence = "%s %s, and gets no rows".formatted(idle.get(0), reason);
    return likeliest(spec, setting.withoutSources(idle), target)
        .noting(List.of(sentence))
        .doubting(List.of(spec.places().doubt("source.table", sentence + ".")));
  }

  /** Whether the target's key holds a constant for each source, such as {@code 'EU' AS region}. */
  private static boolean tagsItsSources(Rig rig, Setting setting) {
    ColumnUses uses = setting.uses();
    ColumnUse key = uses.of(rig.sources().key().get(0).path());
    List<SourceField> fields =
        rig.sources().tables().stream().flatMap(one -> one.fields().stream()).toList();
    return rig.target().unjudged().stream()
        .map(ResultColumn::name)
        .filter(name -> fields.stream().noneMatch(one -> uses.inputs().comesFrom(name, one.path())))
        .anyMatch(
            name ->
                Sets.union(key.partitions(), key.joins()).stream()
                    .anyMatch(columns -> columns.contains(ColumnPath.of(name))));
  }

  /**
   * The tables of current rows that a history is rebuilt from, in a union with a log. A change to
   * one would lose the past, so its author expects none.
   */
  private static List<TableName> firstLoads(Rig rig) {
    List<SourceTable> tables = rig.sources().tables();
    return rig.job().isRebuild()
            && rig.target().periods() != null
            && tables.stream().anyMatch(one -> one.load() == Load.APPEND)
        ? tables.stream().filter(one -> one.load() == Load.UPSERT).map(SourceTable::name).toList()
        : List.of();
  }

  /** The first under which a tidy feed comes out right, or else the one that lasts longest. */
  private static Rig likeliest(PipelineSpec spec, Setting setting, TableName target) {
    try {
      PipelineDraft draft = new Drafter(spec, setting, target).draft();
      if (draft.variants().size() == 1) {
        return new RigBuilder(spec, setting, draft, draft.variants().get(0)).build();
      }
      return best(spec, setting, draft);
    } catch (SQLException e) {
      throw spec.places().mistake("source.table", String.valueOf(e.getMessage()));
    }
  }

  private static Rig best(PipelineSpec spec, Setting setting, PipelineDraft draft)
      throws SQLException {
    Rig best = null;
    int longest = -1;
    InvalidInput failure = null;
    for (Sources sources : draft.variants()) {
      Rig rig;
      try {
        rig = new RigBuilder(spec, setting, draft, sources).build();
      } catch (InvalidInput e) {
        failure = requireNonNullElse(failure, e);
        continue;
      }
      // A wrong history must not pass as a type 1 table whose periods are not judged.
      if (best != null && best.target().closesRows() && !rig.target().closesRows()) {
        continue;
      }
      Trial trial = tidyTrial(rig);
      if (trial.failure().isEmpty()) {
        return rig;
      }
      int lasted = trial.judged().batches().size();
      if (lasted > longest || (lasted == longest && sources.first().load() == Load.REPLACE)) {
        best = rig;
        longest = lasted;
      }
    }
    if (best == null) {
      throw requireNonNull(failure);
    }
    return best;
  }

  static Trial tidyTrial(Rig rig) {
    return Trial.of(new Oracle(rig), tidyFeed(rig), Disturbance.NONE);
  }

  /** One key changes and changes back, and between those batches another comes. */
  static Feed tidyFeed(Rig rig) {
    FeedRules rules = rig.rules();
    List<List<Object>> keys = new FeedGenerator(rules).distinctKeys(2);
    Duration gap =
        Comparators.max(
            rules.times().tick(),
            Comparators.min(Duration.ofDays(1), rules.times().longestGap().dividedBy(2)));
    List<List<Change>> batches = new ArrayList<>();
    int[][] story = {{0, 0}, {0, 1}, {1, 0}, {0, 0}, {1, 1}};
    for (int[] turn : story) {
      List<Object> key = keys.get(turn[0] % keys.size()).subList(0, rig.sources().key().size());
      LocalDateTime time = rules.times().origin().plus(gap.multipliedBy(batches.size() + 1L));
      List<@Nullable Object> values = new ArrayList<>();
      rules
          .attributes()
          .forEach(domain -> values.add(domain.values().get(turn[1] % domain.values().size())));
      batches.add(
          rig.sources().tables().stream()
              .limit(rig.sources().isUnion() ? 1 : Long.MAX_VALUE)
              .map(table -> rig.sources().change(table, key, time, values, false))
              .toList());
    }
    return new Feed(batches);
  }
}
