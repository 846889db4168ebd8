package dev.varve.testkit.internal.infer;

import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import java.util.List;
import java.util.Optional;

/**
 * Reads a load that never gives a new key a row, so that experiments show nothing. It is read with
 * a step that does, and judged with its own.
 */
final class BarrenLoad {
  private BarrenLoad() {}

  /** A load in which one statement consumes the stream that a later one needs. */
  static Optional<Rig> starved(PipelineSpec spec, Setting setting) {
    return setting.earlyConsumers().isEmpty()
        ? Optional.empty()
        : read(
            spec,
            setting,
            setting.withoutEarlyConsumers(),
            "a stream is consumed before the statement that needs its rows");
  }

  /**
   * A load that only closes the versions which the script's first load made.
   *
   * @param barren the settings in which nothing arrived: first without sample rows, and last with
   */
  static Optional<Rig> afterFirstLoad(PipelineSpec spec, List<Setting> barren) {
    Setting setting = barren.get(0);
    PipelineJob job = setting.job();
    List<SqlScript.Part> firstLoad =
        barren.get(barren.size() - 1).job().setup().parts().stream()
            .filter(part -> !job.setup().parts().contains(part))
            .filter(part -> Outline.of(part.text()).copiesEveryRow())
            .toList();
    return job.step()
        .script()
        .filter(step -> firstLoad.size() == 1 && !step.parts().containsAll(firstLoad))
        .map(step -> job.withStep(Step.of(step.then(new SqlScript(firstLoad)))))
        .flatMap(
            helped ->
                read(
                    spec,
                    setting,
                    setting.running(helped),
                    "only the script's first load gives a new key a row, and it runs once"))
        .filter(rig -> rig.target().hasEnds());
  }

  /** Empty unless the helped step is understood, and the real one fails on a tidy feed. */
  private static Optional<Rig> read(PipelineSpec spec, Setting real, Setting helped, String note) {
    Rig fed;
    try {
      fed = new TargetChooser(spec, helped).choose();
    } catch (NothingArrives | InvalidInput e) {
      return Optional.empty();
    }
    Rig rig =
        new Rig(
                real.job(),
                fed.sources(),
                fed.target().withCopiesOnly(),
                fed.rules(),
                fed.anchor(),
                fed.possible(),
                fed.places(),
                fed.notes())
            .noting(List.of(note));
    return Optional.of(rig).filter(one -> LoadChooser.tidyTrial(one).failure().isPresent());
  }
}
