package dev.varve.cli.internal.dbt;

import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.search.Effort;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked to have verified.
 *
 * @param selectors in dbt's syntax; none for every model that keeps state
 * @param vars for dbt's {@code --vars}
 * @param init SQL that creates sources
 * @param options adds what the user said about the source and the inputs
 */
public record DbtRequest(
    Path folder,
    List<String> selectors,
    @Nullable String vars,
    SqlScript init,
    UnaryOperator<PipelineSpec> options,
    Effort effort) {}
