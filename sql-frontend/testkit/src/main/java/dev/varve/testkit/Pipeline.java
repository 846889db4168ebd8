package dev.varve.testkit;

import com.google.common.base.Preconditions;
import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CheckReturnValue;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.description.PipelineFile;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.generate.ShrinkableFeed;
import dev.varve.testkit.internal.infer.PipelineReader;
import dev.varve.testkit.internal.judge.Oracle;
import dev.varve.testkit.internal.judge.Trial;
import dev.varve.testkit.internal.report.DescriptionWriter;
import dev.varve.testkit.internal.report.FailureReport;
import dev.varve.testkit.internal.run.Disturbance;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.search.Effort;
import dev.varve.testkit.internal.search.Verifier;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Arrays;
import java.util.List;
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
 * Pipeline.read(Path.of("load_customers.sql")).without(Input.LATE).verify().assertPassed();
 * }</pre>
 *
 * <p>Its sources, target and conventions are worked out from its SQL, unless they are described:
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
 * <p>A pipeline is immutable and may be shared by threads. A mistake in its description, or
 * something that cannot be worked out, is an {@link IllegalArgumentException} when it is first
 * used.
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
  private final int bound;

  private Pipeline(
      PipelineSpec spec, Supplier<Rig> rig, @Nullable Long seed, int trials, int bound) {
    this.spec = spec;
    this.rig = rig;
    this.seed = seed;
    this.trials = trials;
    this.bound = bound;
  }

  private Pipeline(PipelineSpec spec) {
    this(spec, rigOf(spec), null, Effort.DEFAULT_TRIALS, Effort.DEFAULT_BOUND);
  }

  /**
   * The pipeline in a script: its tables, and then its load, procedure, tasks or dynamic tables.
   */
  public static Pipeline of(String script) {
    return new Pipeline(PipelineSpec.of(SqlScript.of("setup", script), Places.NONE));
  }

  /**
   * A pipeline whose tasks and dynamic tables run once after each batch, unless it is given a step.
   *
   * @param setup SQL that makes the database of each trial
   */
  public static Pipeline of(String setup, Source source, Target target) {
    return of(setup, List.of(source), target);
  }

  /** The same, for a pipeline with several sources. */
  public static Pipeline of(String setup, List<Source> sources, Target target) {
    Preconditions.checkArgument(!sources.isEmpty(), "A pipeline needs a source.");
    return new Pipeline(
        of(setup).spec.withTables(sources.stream().map(one -> one.spec).toList(), target.spec));
  }

  /** The pipeline in an SQL script or a YAML file, as {@code varve verify} reads it. */
  public static Pipeline read(Path file) {
    return read(List.of(file));
  }

  /** The pipeline in several SQL scripts, in the order in which they run. */
  public static Pipeline read(List<Path> files) {
    Preconditions.checkArgument(!files.isEmpty(), "A pipeline needs a file.");
    try {
      return new Pipeline(PipelineFile.read(files));
    } catch (SqlError e) {
      throw new IllegalArgumentException(e.detail(), e);
    }
  }

  /** Runs these SQL statements after each batch. */
  public Pipeline step(String sql) {
    return describedBy(spec.withStep(Step.of(SqlScript.of("step", sql))));
  }

  /** Runs this code after each batch. It must keep its state in the database. */
  public Pipeline step(Code code) {
    return describedBy(spec.withStep(code::run));
  }

  /**
   * Tries just these inputs. By default all that apply are tried but corrections, markers and NULL
   * keys.
   */
  public Pipeline inputs(Input... allowed) {
    return describedBy(
        spec.withInputs(
            new PipelineSpec.Inputs(Set.copyOf(Arrays.asList(allowed)), Set.of(), Set.of())));
  }

  /** Also tries these inputs. */
  public Pipeline with(Input... more) {
    return describedBy(spec.withInputs(spec.inputs().adjusted(Arrays.asList(more), List.of())));
  }

  /** Leaves out inputs that cannot occur. */
  public Pipeline without(Input... impossible) {
    return describedBy(
        spec.withInputs(spec.inputs().adjusted(List.of(), Arrays.asList(impossible))));
  }

  /**
   * Runs on another database, with Varve only saying what is right. Each trial opens a connection,
   * runs the set-up on it and closes it, so the database must be fresh each time, or the set-up
   * must make it so. Its clock is not moved, and only random feeds are tried.
   */
  public Pipeline on(Callable<Connection> database) {
    return describedBy(spec.on(database));
  }

  /** Searches from this seed, and so tries the same feeds each time. By default the seed is new. */
  public Pipeline seed(long seed) {
    return new Pipeline(spec, rig, seed, trials, bound);
  }

  /** Tries so many random feeds, instead of 500. */
  public Pipeline trials(int trials) {
    return new Pipeline(spec, rig, seed, trials, bound);
  }

  /** Tries every feed of up to so many changes, instead of 3. This needs a step that is SQL. */
  public Pipeline exhaustive(int changes) {
    return new Pipeline(spec, rig, seed, trials, changes);
  }

  /** Searches for feeds that break the pipeline. */
  public Verdict verify() {
    Effort effort = new Effort(seed == null ? Effort.anySeed() : seed, trials, bound);
    return new Verdict(Verifier.verify(rig.get(), effort));
  }

  /** How the pipeline was understood, as the text of a pipeline file. */
  public String describe() {
    return DescriptionWriter.yaml(spec, rig.get());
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
    Oracle oracle = new Oracle(rig.get());
    Feed typed = new Feed(feed.batches().stream().map(rig.get().sources()::typed).toList());
    Trial trial = Trial.of(oracle, typed, Disturbance.NONE);
    if (trial.failure().isPresent()) {
      throw new AssertionError(new FailureReport(oracle, trial.failure().get()).text());
    }
    int judged = trial.judged().batches().size();
    if (judged < feed.batches().size()) {
      throw new TestAbortedException(
          "Batch "
              + (judged + 1)
              + " proves nothing: the source refused it, or its time did not suit the step.");
    }
  }

  private Pipeline describedBy(PipelineSpec other) {
    return new Pipeline(other, rigOf(other), seed, trials, bound);
  }

  private static Supplier<Rig> rigOf(PipelineSpec spec) {
    return Suppliers.memoize(() -> PipelineReader.read(spec));
  }
}
