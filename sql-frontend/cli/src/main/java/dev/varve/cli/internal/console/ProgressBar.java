package dev.varve.cli.internal.console;

import java.time.Duration;
import java.util.Locale;
import org.jline.terminal.spi.SystemStream;

/** A bar on standard error, shown only on a terminal and once a load has turned out to be long. */
public final class ProgressBar implements AutoCloseable {
  private static final long FIRST_DELAY = Duration.ofMillis(700).toNanos();
  private static final long INTERVAL = Duration.ofMillis(100).toNanos();
  private static final int CELLS = 30;

  private final Console console;
  private final long total;
  private long done;
  private long due = System.nanoTime() + FIRST_DELAY;
  private boolean shown;
  private boolean unwatched;

  /** A bar that is full after {@code total} units of work. */
  public ProgressBar(Console console, long total) {
    this.console = console;
    this.total = Math.max(1, total);
  }

  public void advance(long work) {
    done += work;
    if (unwatched || System.nanoTime() - due < 0) {
      return;
    }
    due = System.nanoTime() + INTERVAL;
    shown = shown || Screen.isTerminal(console, SystemStream.Error);
    unwatched = !shown;
    if (shown) {
      int percent = (int) Math.min(99, 100 * done / total);
      String bar = "=".repeat(percent * CELLS / 100);
      console.err().printf(Locale.ROOT, "\rLoading [%-" + CELLS + "s] %2d%%", bar, percent);
    }
  }

  /** Wipes the bar, so that a message or the results start on a clean line. */
  @Override
  public void close() {
    if (shown) {
      console.err().printf("\r%s\r", " ".repeat(CELLS + 15));
    }
    shown = false;
    unwatched = true;
  }
}
