package dev.varve.cli.internal.dbt;

import static java.util.Objects.requireNonNull;

import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.judge.Failure;
import dev.varve.testkit.internal.judge.Oracle;
import dev.varve.testkit.internal.judge.Trial;
import dev.varve.testkit.internal.run.Disturbance;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.search.Effort;
import dev.varve.testkit.internal.search.Finding;
import dev.varve.testkit.internal.search.Verification;
import dev.varve.testkit.internal.search.Verifier;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Searches on a model's replay, and has dbt itself confirm the verdict. If the replay is in doubt,
 * or dbt disagrees, dbt runs every batch of a smaller search.
 */
final class ModelVerifier {
  private static final int MOST_TRIALS_WITH_DBT = 20;
  private static final int PASSING_FEED = 4;

  private final DbtNode model;
  private final Step dbt;
  private final Effort effort;
  private final Consumer<String> progress;

  ModelVerifier(DbtNode model, Step dbt, Effort effort, Consumer<String> progress) {
    this.model = model;
    this.dbt = dbt;
    this.effort = effort;
    this.progress = progress;
  }

  /** The first way of changing the source that fails, or else the last. */
  ModelVerdict verify(ModelReader.ReadModel reading) {
    ModelVerdict verdict = null;
    for (Rig rig : reading.rigs()) {
      verdict =
          reading.doubts().isEmpty()
              ? byReplay(rig)
              : byDbt(rig, String.join("; ", reading.doubts()));
      if (!verdict.verification().passed()) {
        break;
      }
    }
    return requireNonNull(verdict);
  }

  private ModelVerdict byReplay(Rig rig) {
    progress.accept("trying feeds");
    Verification verification =
        Verifier.verify(
            rig.noting(
                List.of(heading() + "replayed as dbt compiled it, and confirmed with dbt itself")),
            effort);
    progress.accept("confirming with dbt");
    Oracle real = new Oracle(rig.withStep(dbt));
    List<Failure> confirmed =
        verification.findings().stream()
            .flatMap(one -> confirm(real, one.failure()).stream())
            .toList();
    boolean agrees =
        verification.passed()
            ? Trial.of(real, passingFeed(rig), Disturbance.NONE).failure().isEmpty()
            : confirmed.size() == verification.findings().size();
    return agrees
        ? new ModelVerdict(model.name(), verification, confirmed.stream().findFirst())
        : byDbt(rig, "the replay of its statements gave another verdict");
  }

  private Feed passingFeed(Rig rig) {
    FeedGenerator generator = new FeedGenerator(rig.rules());
    Random random = new Random(effort.seed());
    return Stream.generate(() -> generator.feed(PASSING_FEED, random))
        .limit(10)
        .max(Comparator.comparing(feed -> feed.batches().size()))
        .orElseThrow();
  }

  /**
   * dbt does not send the replay's SET statements, so it reaches a crash point in fewer commits.
   */
  private static Optional<Failure> confirm(Oracle real, Failure failure) {
    Disturbance found = failure.disturbance();
    for (int commits = found.crashAfter(); ; commits--) {
      Optional<Failure> again =
          Trial.of(real, failure.feed(), new Disturbance(found.law(), commits, found.batch()))
              .failure();
      if (again.isPresent() || commits <= 1) {
        return again;
      }
    }
  }

  private ModelVerdict byDbt(Rig rig, String reason) {
    progress.accept("running dbt for every batch, which is slow, since " + reason);
    Verification verification =
        Verifier.verify(
            rig.withStep(dbt)
                .noting(
                    List.of(
                        heading()
                            + "dbt itself ran every batch, in fewer trials, since "
                            + reason)),
            new Effort(effort.seed(), Math.min(effort.trials(), MOST_TRIALS_WITH_DBT), 0));
    return new ModelVerdict(
        model.name(),
        verification,
        verification.findings().stream().map(Finding::failure).findFirst());
  }

  private String heading() {
    return (model.is("snapshot") ? "snapshot " : "model ") + model.name() + ": ";
  }
}
