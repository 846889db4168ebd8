package dev.varve.testkit.internal.run;

import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.description.Doubt;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.description.TargetSpec;
import dev.varve.testkit.internal.generate.FeedRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A pipeline that has been understood, and is ready for any number of runs.
 *
 * @param anchor changes that put one unjudged key into the snapshots, once one would be empty
 * @param possible the inputs that can happen to it. Those of the rules are to be tried
 * @param notes what a reader must know about how it was understood, beside its tables
 * @param doubts why it must not pass as it was understood, although a failure counts
 */
public record Rig(
    PipelineJob job,
    Sources sources,
    TargetTable target,
    FeedRules rules,
    List<Change> anchor,
    Set<Input> possible,
    Places places,
    List<String> notes,
    ExtraChecks checks,
    List<Doubt> doubts) {
  /** A pipeline that is judged by its history alone. */
  public Rig(
      PipelineJob job,
      Sources sources,
      TargetTable target,
      FeedRules rules,
      List<Change> anchor,
      Set<Input> possible,
      Places places,
      List<String> notes) {
    this(job, sources, target, rules, anchor, possible, places, notes, ExtraChecks.NONE, List.of());
  }

  /** Whether a version starts when its change is loaded. */
  public boolean usesLoadTime() {
    TargetSpec.Validity validity = target.validity();
    return sources.isClocked() || (validity != null && validity.loadTime());
  }

  /**
   * Whether the verdict after a feed follows from its changes, whatever their order and batches.
   */
  public boolean ignoresArrival() {
    return job.isRebuild()
        && !usesLoadTime()
        && target.versionFlag().isEmpty()
        && !rules.shape().seesArrival()
        && !rules.inputs().contains(Input.CORRECTIONS)
        && sources.tables().stream().allMatch(SourceTable::ignoresArrival)
        && target.marks().stream()
            .noneMatch(
                one ->
                    one instanceof TargetTable.SurrogateKey
                        || one instanceof TargetTable.PreviousValue);
  }

  public Loader loader() {
    return new Loader(job, sources, anchor);
  }

  public Rig withRules(FeedRules other) {
    return new Rig(job, sources, target, other, anchor, possible, places, notes, checks, doubts);
  }

  public Rig withStep(Step step) {
    return new Rig(
        job.withStep(step),
        sources,
        target,
        rules,
        anchor,
        possible,
        places,
        notes,
        checks,
        doubts);
  }

  public Rig withChecks(ExtraChecks other) {
    return new Rig(job, sources, target, rules, anchor, possible, places, notes, other, doubts);
  }

  public Rig noting(List<String> more) {
    List<String> all = Stream.concat(notes.stream(), more.stream()).toList();
    return new Rig(job, sources, target, rules, anchor, possible, places, all, checks, doubts);
  }

  public Rig doubting(List<Doubt> more) {
    List<Doubt> all = new ArrayList<>(doubts);
    for (Doubt doubt : more) {
      if (all.stream().noneMatch(one -> one.sentence().equals(doubt.sentence()))) {
        all.add(doubt);
      }
    }
    return new Rig(job, sources, target, rules, anchor, possible, places, notes, checks, all);
  }
}
