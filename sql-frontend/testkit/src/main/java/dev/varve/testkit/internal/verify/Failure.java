package dev.varve.testkit.internal.verify;

import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.internal.pipeline.PipelineRun.Delivery;
import dev.varve.testkit.internal.pipeline.StepFailure;
import dev.varve.testkit.internal.pipeline.TargetRow;
import dev.varve.testkit.internal.pipeline.TargetTable.Layout;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A feed whose last batch breaks a pipeline, with all that was seen at the time. Nothing is run
 * again to explain it, so the explanation is true of a flaky pipeline too.
 *
 * @param error what the step threw, in which case there are no actual rows
 * @param layout null if the target was never read
 */
public record Failure(
    Feed feed,
    Fault fault,
    Optional<StepFailure> error,
    List<TargetRow> expected,
    List<TargetRow> actual,
    List<Delivery> deliveries,
    @Nullable Layout layout) {

  int size() {
    return feed.changes().size();
  }
}
