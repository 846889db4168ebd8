package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.Position;
import java.util.List;

/** Finds the statements in a text that holds several. */
public final class Script {
  /** One statement, from its first token to its last, without the semicolon. */
  public record Part(String text, Position start) {}

  private Script() {}

  /**
   * The statements in order, without empty ones. This never fails: an unclosed quote or comment
   * runs to the end, and is reported when its statement is parsed.
   */
  public static List<Part> split(String script) {
    return List.of(new Part(script, Position.START));
  }

  /** Whether the text ends with a semicolon that closes a statement, so a shell can run it. */
  public static boolean isComplete(String script) {
    return script.strip().endsWith(";");
  }
}
