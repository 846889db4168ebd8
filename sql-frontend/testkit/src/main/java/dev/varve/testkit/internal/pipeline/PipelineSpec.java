package dev.varve.testkit.internal.pipeline;

import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.script.SqlScript;
import java.sql.Connection;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline as its user described it.
 *
 * @param step null to run the tasks and dynamic tables
 * @param inputs null for those that the source suggests
 * @param database opens a fresh database; null for Varve
 */
public record PipelineSpec(
    SqlScript setup,
    @Nullable Step step,
    SourceSpec source,
    TargetSpec target,
    @Nullable Set<Input> inputs,
    @Nullable Callable<Connection> database,
    Places places) {}
