package dev.varve.testkit.internal.description;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.script.SqlScript;
import java.sql.Connection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline as its user described it.
 *
 * @param setup without a step or a described source, the whole script, load included
 * @param step null to take it from the set-up
 * @param sources at least one, though it may say nothing
 * @param doubts those that a description has left open
 * @param database opens a fresh database; null for Varve
 */
public record PipelineSpec(
    SqlScript setup,
    @Nullable Step step,
    List<SourceSpec> sources,
    TargetSpec target,
    Inputs inputs,
    List<Doubt> doubts,
    @Nullable Callable<Connection> database,
    Places places) {

  /**
   * What may happen to the pipeline.
   *
   * @param listed null for the usual ones that apply
   */
  public record Inputs(@Nullable Set<Input> listed, Set<Input> with, Set<Input> without) {
    public static final Inputs USUAL = new Inputs(null, Set.of(), Set.of());

    /** Whether nothing rules out an input that is not usual. */
    public boolean leaveOpen(Input input) {
      return listed == null && !without.contains(input);
    }

    public Inputs adjusted(List<Input> more, List<Input> fewer) {
      return new Inputs(
          listed,
          Sets.immutableEnumSet(Iterables.concat(with, more)),
          Sets.immutableEnumSet(Iterables.concat(without, fewer)));
    }
  }

  /** A script with no description. */
  public static PipelineSpec of(SqlScript script, Places places) {
    return new PipelineSpec(
        script,
        null,
        List.of(SourceSpec.UNSAID),
        TargetSpec.UNSAID,
        Inputs.USUAL,
        List.of(),
        null,
        places);
  }

  public PipelineSpec withStep(Step other) {
    return new PipelineSpec(setup, other, sources, target, inputs, doubts, database, places);
  }

  public PipelineSpec withTables(List<SourceSpec> from, TargetSpec to) {
    return new PipelineSpec(setup, step, from, to, inputs, doubts, database, places);
  }

  public PipelineSpec withInputs(Inputs other) {
    return new PipelineSpec(setup, step, sources, target, other, doubts, database, places);
  }

  public PipelineSpec on(Callable<Connection> other) {
    return new PipelineSpec(setup, step, sources, target, inputs, doubts, other, places);
  }

  /** Whether the sources are given, and so need not be found. */
  public boolean namesSources() {
    return sources.get(0).table() != null;
  }
}
