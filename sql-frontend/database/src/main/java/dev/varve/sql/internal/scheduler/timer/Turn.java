package dev.varve.sql.internal.scheduler.timer;

import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What came of one run of a job.
 *
 * @param pause how long the job must rest, whatever its cadence says
 * @param repeat null unless the run was idle: it changed nothing, and would go the same way at any
 *     time until something else does. It is then told of the ticks that are skipped, to record them
 */
public record Turn(Duration pause, @Nullable Consumer<Ticks> repeat) {
  public static final Turn WORKED = new Turn(Duration.ZERO, null);

  public static Turn idle(Consumer<Ticks> repeat) {
    return new Turn(Duration.ZERO, repeat);
  }
}
