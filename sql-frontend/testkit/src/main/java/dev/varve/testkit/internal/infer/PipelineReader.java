package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.api.lineage.ColumnUses;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.description.TargetSpec;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.judge.Oracle;
import dev.varve.testkit.internal.judge.Trial;
import dev.varve.testkit.internal.run.Disturbance;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.script.Varve;
import dev.varve.testkit.internal.table.TableName;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Rig} of a description, working out whatever it leaves unsaid. */
public final class PipelineReader {
  private final PipelineSpec spec;

  private PipelineReader(PipelineSpec spec) {
    this.spec = spec;
  }

  /** Throws {@link InvalidInput} if the description is wrong, or the pipeline is not understood. */
  public static Rig read(PipelineSpec spec) {
    PipelineReader reader = new PipelineReader(spec);
    List<Supplier<Setting>> settings =
        spec.database() == null ? new SettingFinder(spec).settings() : List.of(reader::elsewhere);
    List<NothingArrives> failures = new ArrayList<>();
    for (Supplier<Setting> setting : settings) {
      try {
        return reader.bestTarget(setting.get());
      } catch (NothingArrives e) {
        failures.add(e);
      }
    }
    throw failures.get(0).explanation();
  }

  /** On another database nothing is read from the SQL, so the tables and the step must be given. */
  private Setting elsewhere() {
    Supplier<ScratchDatabase> fresh =
        () -> {
          ScratchDatabase sandbox = ScratchDatabase.open(spec.database());
          sandbox.prepare(spec.setup());
          return sandbox;
        };
    Step step = requireNonNullElse(spec.step(), Step.of(SqlScript.EMPTY));
    try (ScratchDatabase sandbox = fresh.get()) {
      List<Setting.Input> inputs = new ArrayList<>();
      for (SourceSpec source : spec.sources()) {
        inputs.add(
            new Setting.Input(
                name(sandbox, "source.table", source.table()),
                source,
                false,
                false,
                false,
                Set.of()));
      }
      return new Setting(
          PipelineJob.of(spec.setup(), step, fresh, Varve.START, false),
          inputs,
          List.of(name(sandbox, "target.table", spec.target().table())),
          ImmutableSetMultimap.of(),
          List.of(),
          new ColumnUses(List.of()),
          step.script().orElse(SqlScript.EMPTY).then(spec.setup()).text(),
          List.of());
    } catch (SQLException e) {
      throw new InvalidInput(String.valueOf(e.getMessage()), e);
    }
  }

  private TableName name(ScratchDatabase sandbox, String field, @Nullable String name)
      throws SQLException {
    if (name == null) {
      throw spec.places().mistake(field, "On another database than Varve, this must be given.");
    }
    return TableName.in(sandbox.connection(), name);
  }

  /**
   * The target ends the lineage, but a history with periods outranks what is made from it, such as
   * a view of its current rows.
   */
  private Rig bestTarget(Setting setting) {
    Map<TableName, Rig> rigs = new LinkedHashMap<>();
    Map<TableName, RuntimeException> failures = new LinkedHashMap<>();
    for (TableName target : Lists.reverse(setting.targets())) {
      boolean feedsHistory =
          rigs.values().stream()
              .anyMatch(
                  rig ->
                      hasEnds(rig)
                          && isStored(rig)
                          && setting.feeds().containsEntry(target, rig.target().name()));
      try {
        if (!feedsHistory) {
          rigs.put(target, bestLoad(setting, target));
        }
      } catch (NothingArrives | InvalidInput e) {
        failures.put(target, e);
      }
    }
    List<Rig> best = narrowed(List.copyOf(rigs.values()), PipelineReader::hasEnds);
    if (!best.isEmpty() && hasEnds(best.get(0))) {
      best = narrowed(best, PipelineReader::isStored);
    }
    List<Rig> rivals = best;
    best =
        narrowed(
            best,
            rig ->
                rivals.stream()
                    .noneMatch(
                        other ->
                            setting
                                .feeds()
                                .containsEntry(rig.target().name(), other.target().name())));
    for (Map.Entry<TableName, RuntimeException> failure : failures.entrySet()) {
      boolean isLog = failure.getValue() instanceof NothingArrives e && e.hasOtherRows();
      boolean mayBeTheTarget =
          best.stream()
              .noneMatch(
                  rig ->
                      hasEnds(rig)
                          ? failure.getValue() instanceof NothingArrives
                              || !setting
                                  .feeds()
                                  .containsEntry(rig.target().name(), failure.getKey())
                              || isStored(rig)
                          : setting.feeds().containsEntry(failure.getKey(), rig.target().name()));
      if (!isLog && mayBeTheTarget) {
        throw failure.getValue();
      }
    }
    if (best.isEmpty()) {
      throw failures.values().iterator().next();
    }
    if (best.size() > 1) {
      throw spec.places()
          .unclear(
              "target.table",
              Lists.reverse(best).stream()
                  .map(rig -> rig.target().name().toString())
                  .collect(joining(", ", "Each of ", " could be the target.")));
    }
    return best.get(0);
  }

  private static boolean hasEnds(Rig rig) {
    TargetSpec.Validity validity = rig.target().validity();
    return validity != null && validity.to() != null;
  }

  private static boolean isStored(Rig rig) {
    return rig.job().relations().contains(rig.target().name());
  }

  private static List<Rig> narrowed(List<Rig> rigs, Predicate<Rig> test) {
    return rigs.stream().anyMatch(test) ? rigs.stream().filter(test).toList() : rigs;
  }

  /** The first load under which a tidy feed comes out right, or else the one that lasts longest. */
  private Rig bestLoad(Setting setting, TableName target) {
    try {
      PipelineDraft draft = new Drafter(spec, setting, target).draft();
      if (draft.variants().size() == 1) {
        return new RigBuilder(spec, setting, draft, draft.variants().get(0)).build();
      }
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
        Trial trial = Trial.of(new Oracle(rig), tidyFeed(rig), Disturbance.NONE);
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
    } catch (SQLException e) {
      throw spec.places().mistake("source.table", String.valueOf(e.getMessage()));
    }
  }

  /** One key changes and changes back, and between those batches another comes. */
  private static Feed tidyFeed(Rig rig) {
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
