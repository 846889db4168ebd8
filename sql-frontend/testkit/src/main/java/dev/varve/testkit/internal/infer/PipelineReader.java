package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.varve.sql.internal.api.lineage.ColumnUses;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.run.TargetTable.Shown;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.script.Varve;
import dev.varve.testkit.internal.table.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Rig} of a description, working out whatever it leaves unsaid. */
public final class PipelineReader {
  private final PipelineSpec spec;
  private final Function<TargetChooser, List<Rig>> choice;

  private PipelineReader(PipelineSpec spec, Function<TargetChooser, List<Rig>> choice) {
    this.spec = spec;
    this.choice = choice;
  }

  /** Throws {@link InvalidInput} if the description is wrong, or the pipeline is not understood. */
  public static Rig read(PipelineSpec spec) {
    return new PipelineReader(spec, targets -> List.of(targets.choose())).rigs().get(0);
  }

  /** As {@link #read}, for SQL that may hold several pipelines. */
  public static List<Rig> readEach(PipelineSpec spec) {
    return new PipelineReader(spec, TargetChooser::chooseEach).rigs();
  }

  private List<Rig> rigs() {
    List<Supplier<Setting>> settings =
        spec.database() == null ? new SettingFinder(spec).settings() : List.of(this::elsewhere);
    List<Setting> barren = new ArrayList<>();
    NothingArrives first = null;
    for (Supplier<Setting> next : settings) {
      try {
        barren.add(next.get());
        return rigs(barren.get(barren.size() - 1));
      } catch (NothingArrives e) {
        first = requireNonNullElse(first, e);
      } catch (OnlyLookedUp e) {
        first = requireNonNullElse(first, new NothingArrives(e, false));
      } catch (InvalidInput e) {
        // The likeliest setting explains more than a mistake that only another one makes.
        throw first == null ? e : first.explanation();
      }
    }
    return List.of(
        BarrenLoad.afterFirstLoad(spec, barren)
            .or(() -> LostFirstRow.proven(spec, barren.get(0)))
            .orElseThrow(requireNonNull(first)::explanation));
  }

  private List<Rig> rigs(Setting setting) {
    try {
      List<Rig> rigs = choice.apply(new TargetChooser(spec, setting));
      rigs.forEach(rig -> refuseRandomValues(rig, setting));
      return rigs;
    } catch (NothingArrives e) {
      return List.of(
          BarrenLoad.starved(spec, setting)
              .or(() -> LostFirstRow.observed(spec, setting))
              .orElseThrow(() -> e));
    }
  }

  /** A derived value is judged by loading its row again, which must give the same. */
  private void refuseRandomValues(Rig rig, Setting setting) {
    if (setting.uses().insertsAtRandom()
        && !rig.target().values().stream().allMatch(Shown::isCopy)) {
      throw spec.places()
          .mistake(
              "",
              "An INSERT of the load calls RANDOM, so what %s should hold cannot be known. If it only makes up test rows, leave it out."
                  .formatted(rig.target().name()));
    }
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
                StreamUse.of(List.of()),
                false,
                false,
                false,
                Set.of()));
      }
      PipelineJob job = PipelineJob.of(spec.setup(), step, fresh, Varve.START, false);
      return new Setting(
          job,
          TableFacts.of(job),
          inputs,
          List.of(
              new Setting.Candidate(
                  name(sandbox, "target.table", spec.target().table()),
                  inputs.stream().map(Setting.Input::name).collect(toSet()),
                  Set.of(),
                  List.of(),
                  false,
                  false)),
          List.of(),
          Map.of(),
          List.of(),
          Set.of(),
          new ColumnUses(List.of()),
          step.script().orElse(SqlScript.EMPTY).then(spec.setup()).text(),
          List.of(),
          List.of(),
          lookup -> elsewhere());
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
}
