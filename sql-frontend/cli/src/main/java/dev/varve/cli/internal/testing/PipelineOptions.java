package dev.varve.cli.internal.testing;

import dev.varve.cli.internal.command.BadInput;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.description.Durations;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.SourceSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that settle what cannot be worked out about a pipeline. They override its file. */
final class PipelineOptions {
  @Option(
      names = "--source",
      split = ",",
      paramLabel = "TABLE",
      description = "The tables that changes arrive in.")
  List<String> sources = new ArrayList<>();

  @Option(names = "--target", paramLabel = "TABLE", description = "The table or view to judge.")
  @Nullable String target;

  @Option(names = "--key", split = ",", paramLabel = "COLUMN", description = "The source's key.")
  List<String> key = new ArrayList<>();

  @Option(
      names = "--time",
      paramLabel = "COLUMN",
      description = "The source's column that says when a change happened.")
  @Nullable String time;

  @Option(
      names = "--load",
      paramLabel = "HOW",
      description = "How a batch gets into the source: ${COMPLETION-CANDIDATES}.")
  @Nullable Load load;

  @Option(
      names = "--max-lateness",
      paramLabel = "TIME",
      description = "How old a change can be when it arrives, such as '3 days'.")
  @Nullable String maxLateness;

  @Option(
      names = "--without",
      split = ",",
      paramLabel = "INPUT",
      description = "Leave out inputs that cannot occur: ${COMPLETION-CANDIDATES}.")
  List<Input> without = new ArrayList<>();

  @Option(
      names = "--with",
      split = ",",
      paramLabel = "INPUT",
      description = "Also try corrections, markers, null_keys or reinserts.")
  List<Input> with = new ArrayList<>();

  PipelineSpec applyTo(PipelineSpec spec) {
    SourceSpec said = new SourceSpec(null, key, time, null, load, lateness(), Map.of());
    Stream<SourceSpec> known =
        sources.isEmpty()
            ? spec.sources().stream()
            : sources.stream()
                .map(
                    table ->
                        (spec.sources().size() == 1 ? spec.sources().get(0) : SourceSpec.UNSAID)
                            .withTable(table));
    return spec.withTables(
            known.map(said::orElse).toList(),
            target == null ? spec.target() : spec.target().withTable(target))
        .withInputs(spec.inputs().adjusted(with, without));
  }

  private @Nullable Duration lateness() {
    try {
      return maxLateness == null ? null : Durations.parse(maxLateness);
    } catch (IllegalArgumentException e) {
      throw new BadInput("--max-lateness: %s", String.valueOf(e.getMessage()));
    }
  }
}
