package dev.varve.testkit.internal.search;

import com.google.common.collect.Sets;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.judge.Failure;
import dev.varve.testkit.internal.judge.Oracle;
import dev.varve.testkit.internal.run.Disturbance;
import dev.varve.testkit.internal.run.Rig;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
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
    List<Finding> cautions = new ArrayList<>();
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
      search
          .caution(effort.trials())
          .ifPresent(
              one ->
                  cautions.add(new Finding(Set.of(Input.MARKERS), one, "found after the trials")));
      cautions.addAll(underReinserts(oracle, effort, random));
    }
    return new Verification(
        oracle, effort, findings.all(), cautions, smallFeeds, coverage, exercised);
  }

  /** Most sources never delete a row to change it, so unless it was asked for this is a caution. */
  private static List<Finding> underReinserts(Oracle oracle, Effort effort, Random random) {
    Rig rig = oracle.rig();
    KnownFailures found = new KnownFailures(oracle, random);
    if (rig.job().isForkable()
        && Sets.difference(rig.possible(), rig.rules().inputs()).contains(Input.REINSERTS)) {
      new ExhaustiveSearch(oracle, found, new Disturbance(Input.REINSERTS, 0, 0), true)
          .upTo(effort.lawBound());
    }
    return found.all().stream().limit(1).toList();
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
