package dev.varve.sql.internal.api.value;

import static dev.varve.sql.internal.error.ErrorCode.CANCELLED;
import static dev.varve.sql.internal.error.ErrorCode.TIMED_OUT;

import java.math.BigDecimal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Stops one statement from another thread, or when its time is up. The statement is undone. */
public final class Cancellation {
  private final long started = System.nanoTime();
  private final Duration timeout;
  private final @Nullable Cancellation outer;
  private volatile boolean cancelled;

  /** With no time limit. */
  public Cancellation() {
    this(Duration.ZERO);
  }

  /** With a limit in real time, counted from now; zero means none. */
  public Cancellation(Duration timeout) {
    this(timeout, null);
  }

  private Cancellation(Duration timeout, @Nullable Cancellation outer) {
    this.timeout = timeout;
    this.outer = outer;
  }

  /** One that stops when this does, and also at a further limit, counted from now. */
  public Cancellation limitedTo(Duration timeout) {
    return new Cancellation(timeout, this);
  }

  public void cancel() {
    cancelled = true;
  }

  /** Throws if the statement should stop. Interrupting its thread also cancels it. */
  public void check() {
    if (outer != null) {
      outer.check();
    }
    if (cancelled || Thread.currentThread().isInterrupted()) {
      throw CANCELLED.error("The statement was cancelled.");
    }
    if (!timeout.isZero() && Duration.ofNanos(System.nanoTime() - started).compareTo(timeout) > 0) {
      throw TIMED_OUT.error("The statement ran past its limit of %s.", inSeconds(timeout));
    }
  }

  public static String inSeconds(Duration duration) {
    BigDecimal seconds = BigDecimal.valueOf(duration.toMillis(), 3).stripTrailingZeros();
    return seconds.toPlainString() + " s";
  }
}
