package dev.varve.testkit.internal.search;

import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.judge.Failure;
import dev.varve.testkit.internal.judge.Oracle;
import dev.varve.testkit.internal.run.Disturbance;
import dev.varve.testkit.internal.run.Rig;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;

/** Tries every small feed, then those under each law, and then random ones. */
public final class Verifier {
  /** A loop may commit very often. The random trials go on to the later commits. */
  private static final int MOST_CRASH_POINTS = 12;

  private Verifier() {}

  public static Verification verify(Rig rig, Effort effort) {
    return verify(rig, effort, List.of());
  }

  /** A search that starts from some failures of the same pipeline. */
  public static Verification verify(Rig rig, Effort effort, List<Failure> known) {
    Oracle oracle = new Oracle(rig);
    // Random's first numbers are alike for seeds that are close.
    Random random = new Random(new SplittableRandom(effort.seed()).nextLong());
    KnownFailures findings = new KnownFailures(oracle, random);
    known.forEach(failure -> findings.offer(failure, false, "found before the trials"));
    Set<Input> exercised = EnumSet.noneOf(Input.class);
    long smallFeeds = 0;
    if (rig.job().isForkable()) {
      ExhaustiveSearch plain =
          new ExhaustiveSearch(oracle, findings, Disturbance.NONE, true).upTo(effort.bound());
      smallFeeds = plain.feeds();
      exercised.addAll(plain.exercised());
      for (Input law : laws(rig)) {
        for (Disturbance way : Disturbance.of(law, Math.min(plain.commits(), MOST_CRASH_POINTS))) {
          exercised.addAll(
              new ExhaustiveSearch(oracle, findings, way, true)
                  .upTo(effort.lawBound())
                  .exercised());
        }
      }
    }
    RandomSearch search = new RandomSearch(oracle, findings, random);
    Coverage coverage = search.run(effort.trials());
    exercised.addAll(coverage.inputs());
    if (new TimelessBursts(oracle).run(findings)) {
      exercised.add(Input.BURSTS);
    }
    Optional<Failure> caution = Optional.empty();
    if (findings.all().isEmpty()) {
      if (!rig.doubts().isEmpty()) {
        throw rig.doubts().get(0).refusal();
      }
      if (coverage.batches() == 0) {
        throw rig.places()
            .mistake(
                "source.table",
                "No batch could be judged: the source refused each, or the clock outran the step.");
      }
      caution = search.caution(effort.trials());
    }
    return new Verification(
        oracle, effort, findings.all(), caution, smallFeeds, coverage, exercised);
  }

  /** No feed of snapshots holds a replay, so there the last snapshot is delivered again. */
  private static List<Input> laws(Rig rig) {
    return rig.rules().inputs().stream()
        .filter(
            one ->
                Disturbance.LAWS.contains(one)
                    || (one == Input.REPLAY && rig.sources().isClocked()))
        .toList();
  }
}
