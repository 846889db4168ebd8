package dev.varve.cli.internal.console;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.util.Objects;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/** Asks the operating system about the terminal. That loads a native library, so ask late. */
public final class Screen {
  private static final int DEFAULT_WIDTH = 100;
  private static final int WIDEST = 1000;

  private Screen() {}

  public static boolean isTerminal(Console console, SystemStream stream) {
    try {
      return console.isSystem() && TerminalProvider.load("jni").isSystemStream(stream);
    } catch (IOException | LinkageError e) {
      return false;
    }
  }

  /** The columns to fill on a stream: those of its terminal, or else as many as COLUMNS says. */
  public static int width(Console console, SystemStream stream) {
    if (!console.isSystem()) {
      return DEFAULT_WIDTH;
    }
    Integer stated = Ints.tryParse(Objects.requireNonNullElse(System.getenv("COLUMNS"), ""));
    int width = stated == null ? 0 : stated;
    try {
      if (isTerminal(console, stream)) {
        width = TerminalProvider.load("jni").systemStreamWidth(stream);
      }
    } catch (IOException e) {
      return DEFAULT_WIDTH;
    }
    return width > 0 ? Math.min(width, WIDEST) : DEFAULT_WIDTH;
  }
}
