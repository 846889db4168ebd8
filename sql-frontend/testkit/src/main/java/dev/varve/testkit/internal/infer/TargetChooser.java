package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.api.lineage.ColumnPath;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.description.Doubt;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.infer.Setting.Candidate;
import dev.varve.testkit.internal.run.Loader;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.StepRun;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Chooses the target among the tables that a load fills. It ends the lineage, but a history with
 * periods outranks what is made from it, such as a view of its current rows.
 */
final class TargetChooser {
  private final PipelineSpec spec;
  private final Setting setting;

  /** Both from the end of the lineage backwards. */
  private final Map<Candidate, Rig> understood = new LinkedHashMap<>();

  private final Map<Candidate, RuntimeException> failures = new LinkedHashMap<>();
  private final List<Doubt> doubts = new ArrayList<>();

  TargetChooser(PipelineSpec spec, Setting setting) {
    this.spec = spec;
    this.setting = setting;
  }

  /** Throws {@link NothingArrives} or {@link InvalidInput} unless one table stands out. */
  Rig choose() {
    List<Candidate> best = targets();
    if (best.size() > 1) {
      throw tie(best).refusal();
    }
    return rig(best.get(0)).doubting(doubts);
  }

  /** As {@link #choose}, but dimensions and tables that share no source are each a target. */
  List<Rig> chooseEach() {
    List<Candidate> best = targets();
    List<Candidate> dimensions =
        best.stream().filter(one -> one.isUpdated() || closesRows(one)).toList();
    if (dimensions.size() < best.size() && shareASource(best)) {
      if (dimensions.isEmpty()) {
        throw tie(best).refusal();
      }
      doubts.add(tie(best));
      best = dimensions;
    }
    List<TableName> judged = Lists.transform(best, Candidate::name);
    return best.stream()
        .map(one -> (judged.size() == 1 ? rig(one) : read(one.judgedWith(judged))).doubting(doubts))
        .toList();
  }

  private boolean shareASource(List<Candidate> tables) {
    List<TableName> sources =
        tables.stream()
            .flatMap(one -> rig(one).sources().tables().stream())
            .map(SourceTable::name)
            .toList();
    return Set.copyOf(sources).size() < sources.size();
  }

  private Doubt tie(List<Candidate> tables) {
    return spec.places()
        .doubt("target.table", "Each of " + names(tables) + " could be the target.");
  }

  private List<Candidate> targets() {
    Lists.reverse(setting.targets()).forEach(this::tryToRead);
    List<Candidate> best = best();
    failures.forEach(
        (table, failure) -> {
          if (isLog(failure)) {
            return;
          } else if (best.stream().noneMatch(one -> outranks(one, table, failure))) {
            setAside(table, failure, best);
          } else if (failure instanceof NothingArrives) {
            mindEmptyTable(table, failure, best);
          } else if (table.isUpdated() && !holdsFacts(table, best) && hasOwnSource(table, best)) {
            doubt(table);
          }
        });
    if (best.isEmpty()) {
      throw failures.values().iterator().next();
    }
    return Lists.reverse(best);
  }

  /**
   * A table that is not understood, such as one of facts, does not hide the faults of a dimension
   * beside it. It may still be a history, so it keeps the dimension from passing.
   */
  private void setAside(Candidate table, RuntimeException failure, List<Candidate> best) {
    if ((table.isUpdated() && failure instanceof NothingArrives)
        || best.stream().noneMatch(one -> one.isUpdated() && !one.isStageOf(table))) {
      throw failure;
    }
    doubt(table);
  }

  /**
   * A table that stays empty is no table of rejects if it has its own source, or can get no row.
   */
  private void mindEmptyTable(Candidate table, RuntimeException failure, List<Candidate> best) {
    boolean hasOwnSource = hasOwnSource(table, best);
    boolean isBroken = LostFirstRow.proven(spec, setting.narrowedTo(table)).isPresent();
    if (hasOwnSource && isBroken) {
      throw failure;
    } else if (isBroken || (hasOwnSource && !holdsFacts(table, best))) {
      doubt(table);
    }
  }

  /** The source of a table that is updated in place may have been taken for a lookup. */
  private boolean hasOwnSource(Candidate table, List<Candidate> others) {
    return table.inputs().stream()
        .filter(input -> table.isUpdated() || !setting.lookups().contains(input))
        .anyMatch(input -> others.stream().noneMatch(one -> one.inputs().contains(input)));
  }

  private static boolean holdsFacts(Candidate table, List<Candidate> dimensions) {
    return NameHints.saysFacts(table.name().toString())
        || dimensions.stream().filter(one -> one.feeds(table)).count() > 1;
  }

  private void doubt(Candidate table) {
    if (table.isUpdated() || !NameHints.saysFacts(table.name().toString())) {
      String why =
          setting.neglected().contains(table.name())
              ? "its task is never resumed"
              : "was not understood";
      doubts.add(
          spec.places()
              .doubt("target.table", table.name() + " could be the target too, but " + why + "."));
    }
  }

  private void tryToRead(Candidate table) {
    if (understood.keySet().stream().anyMatch(one -> table.feeds(one) && isStoredHistory(one))) {
      return;
    }
    try {
      understood.put(table, read(table));
    } catch (NothingArrives | InvalidInput e) {
      failures.put(table, e);
    }
  }

  private Rig read(Candidate table) {
    Setting narrowed = setting.narrowedTo(table);
    try {
      return LoadChooser.choose(spec, narrowed, table.name());
    } catch (NothingArrives e) {
      if (setting.neglected().contains(table.name())) {
        String cause = "No row reached %s, and a task that writes it is never resumed.";
        throw new NothingArrives(spec.places().mistake("", cause.formatted(table.name())), false);
      } else if (!table.isUpdated()) {
        throw e;
      }
      return BarrenLoad.starved(spec, narrowed).orElseThrow(() -> e);
    } catch (OnlyLookedUp e) {
      boolean isAlone =
          setting.targets().stream().allMatch(one -> one.equals(table) || !one.isUpdated());
      return e.retry(spec, setting, table.name())
          .filter(rig -> rig.target().closesRows() || (isAlone && table.isUpdated()))
          .orElseThrow(() -> e);
    }
  }

  private List<Candidate> best() {
    List<Candidate> rivals =
        preferring(
            preferring(List.copyOf(understood.keySet()), this::closesRows), this::isStoredHistory);
    return preferring(rivals, one -> rivals.stream().noneMatch(one::feeds));
  }

  /** Whether a table is the target although another was not understood. */
  private boolean outranks(Candidate table, Candidate other, RuntimeException failure) {
    if (closesRows(table)) {
      return failure instanceof NothingArrives || !table.feeds(other) || isStoredHistory(table);
    }
    return other.feeds(table)
        || (failure instanceof NothingArrives
            && (table.feeds(other)
                ? lacksKey(other, rig(table))
                : takesOnlyRejects(other, rig(table))));
  }

  /** Whether no column of a table comes from a target's key, as in one that keeps a watermark. */
  private boolean lacksKey(Candidate table, Rig rig) {
    ColumnPath key = rig.sources().key().get(0).path();
    List<ResultColumn> columns = setting.columnsOf(table.name());
    return !columns.isEmpty()
        && columns.stream().noneMatch(one -> setting.uses().inputs().comesFrom(one.name(), key));
  }

  /** Whether a table stays empty under a tidy feed. */
  private static boolean takesOnlyRejects(Candidate table, Rig rig) {
    try (Loader loader = rig.loader()) {
      for (List<Change> batch : LoadChooser.tidyFeed(rig).batches()) {
        if (loader.deliver(batch, batch.get(0).time()).isEmpty()
            || loader.step(new StepRun()).isPresent()) {
          return false;
        }
      }
      return Observed.in(loader.sandbox(), table.name()).isEmpty();
    } catch (SQLException e) {
      return false;
    }
  }

  private static boolean isLog(RuntimeException failure) {
    return failure instanceof NothingArrives nothing && nothing.hasOtherRows();
  }

  private boolean closesRows(Candidate table) {
    return rig(table).target().closesRows();
  }

  private boolean isStoredHistory(Candidate table) {
    return closesRows(table) && setting.job().relations().contains(table.name());
  }

  private Rig rig(Candidate table) {
    return requireNonNull(understood.get(table));
  }

  private static List<Candidate> preferring(List<Candidate> tables, Predicate<Candidate> test) {
    return tables.stream().anyMatch(test) ? tables.stream().filter(test).toList() : tables;
  }

  private static String names(List<Candidate> tables) {
    return tables.stream().map(one -> one.name().toString()).collect(joining(", "));
  }
}
