package dev.varve.testkit;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CheckReturnValue;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.generate.ShrinkableFeed;
import dev.varve.testkit.internal.pipeline.PipelineFile;
import dev.varve.testkit.internal.pipeline.PipelineSpec;
import dev.varve.testkit.internal.pipeline.Places;
import dev.varve.testkit.internal.pipeline.Rig;
import dev.varve.testkit.internal.pipeline.Step;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.verify.FailureReport;
import dev.varve.testkit.internal.verify.Trial;
import dev.varve.testkit.internal.verify.Verifier;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import net.jqwik.api.Arbitrary;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;

/**
 * Code that keeps a dimension up to date, and the search for a feed that breaks it.
 *
 * <pre>{@code
 * Pipeline.of(
 *         createTables,
 *         Source.replacing("feed").key("id").time("changed_at"),
 *         Target.type2("dim", "valid_from", "valid_to"))
 *     .step(myMerge)
 *     .inputs(Input.LATE, Input.NULLS)
 *     .verify()
 *     .assertPassed();
 * }</pre>
 *
 * <p>A pipeline is immutable and may be shared by threads. A mistake in its description, such as a
 * column that does not exist, is an {@link IllegalArgumentException} when it is first used.
 */
@CheckReturnValue
public final class Pipeline {
  /** A step that is Java code. Whatever it throws counts as a failure of the pipeline. */
  @FunctionalInterface
  public interface Code {
    void run(Connection connection) throws Exception;
  }

  private final PipelineSpec spec;
  private final Supplier<Rig> rig;
  private final @Nullable Long seed;
  private final int trials;

  private Pipeline(PipelineSpec spec, Supplier<Rig> rig, @Nullable Long seed, int trials) {
    this.spec = spec;
    this.rig = rig;
    this.seed = seed;
    this.trials = trials;
  }

  private Pipeline(PipelineSpec spec) {
    this(spec, Suppliers.memoize(() -> Rig.of(spec)), null, Verifier.DEFAULT_TRIALS);
  }

  /**
   * A pipeline whose tasks and dynamic tables run once after each batch, unless it is given a step.
   *
   * @param setup SQL that runs on the fresh database of each trial
   */
  public static Pipeline of(String setup, Source source, Target target) {
    return new Pipeline(
        new PipelineSpec(
            SqlScript.of("setup", setup), null, source.spec, target.spec, null, null, Places.NONE));
  }

  /** The pipeline in a YAML file, as {@code varve verify} reads it. */
  public static Pipeline read(Path file) {
    try {
      return new Pipeline(PipelineFile.read(file));
    } catch (SqlError e) {
      throw new IllegalArgumentException(e.detail(), e);
    }
  }

  /** Runs these SQL statements after each batch. */
  public Pipeline step(String sql) {
    return with(Step.of(SqlScript.of("step", sql)));
  }

  /** Runs this code after each batch. It must keep its state in the database. */
  public Pipeline step(Code code) {
    return with(code::run);
  }

  /**
   * Lets feeds do just these things. By default they do all that apply but corrections and markers.
   */
  public Pipeline inputs(Input... allowed) {
    Set<Input> inputs = Set.copyOf(Arrays.asList(allowed));
    return describedBy(
        new PipelineSpec(
            spec.setup(),
            spec.step(),
            spec.source(),
            spec.target(),
            inputs,
            spec.database(),
            spec.places()));
  }

  /**
   * Runs on another database, with Varve only saying what is right. Each trial opens a connection,
   * runs the set-up on it and closes it, so the database must be fresh each time, or the set-up
   * must make it so. Its clock is not moved.
   */
  public Pipeline on(Callable<Connection> database) {
    return describedBy(
        new PipelineSpec(
            spec.setup(),
            spec.step(),
            spec.source(),
            spec.target(),
            spec.inputs(),
            database,
            spec.places()));
  }

  /** Searches from this seed, and so tries the same feeds each time. By default the seed is new. */
  public Pipeline seed(long seed) {
    return new Pipeline(spec, rig, seed, trials);
  }

  /** Tries so many feeds, instead of 500. */
  public Pipeline trials(int trials) {
    return new Pipeline(spec, rig, seed, trials);
  }

  /** Searches for a feed that breaks the pipeline. */
  public Verdict verify() {
    return new Verdict(
        rig.get(), Verifier.verify(rig.get(), seed == null ? Verifier.anySeed() : seed, trials));
  }

  /** The feeds that this pipeline must handle, for a jqwik property. */
  public Arbitrary<Feed> feeds() {
    return ShrinkableFeed.arbitrary(rig.get().rules());
  }

  /**
   * Runs one feed, and fails with a report unless the target is right after every batch. If the
   * source's constraints refuse a batch, the test is aborted, as by a failed assumption.
   */
  public void assertHandles(Feed feed) {
    Rig ready = rig.get();
    Trial trial =
        Trial.run(
            ready,
            new Feed(feed.batches().stream().map(batch -> ready.source().typed(batch)).toList()));
    if (trial.failure().isPresent()) {
      throw new AssertionError(new FailureReport(ready, trial.failure().get()).text());
    }
    int judged = trial.judged().batches().size();
    if (judged < feed.batches().size()) {
      throw new TestAbortedException(
          "Batch "
              + (judged + 1)
              + " proves nothing: the source refused it, or its time did not suit the step.");
    }
  }

  private Pipeline with(Step step) {
    return describedBy(
        new PipelineSpec(
            spec.setup(),
            step,
            spec.source(),
            spec.target(),
            spec.inputs(),
            spec.database(),
            spec.places()));
  }

  private Pipeline describedBy(PipelineSpec other) {
    return new Pipeline(other, Suppliers.memoize(() -> Rig.of(other)), seed, trials);
  }
}
