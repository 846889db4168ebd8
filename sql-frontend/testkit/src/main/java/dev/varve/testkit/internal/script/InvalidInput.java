package dev.varve.testkit.internal.script;

/** A mistake in a test or a pipeline's description, as opposed to a fault that it found. */
public class InvalidInput extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  public InvalidInput(String message) {
    super(message);
  }

  public InvalidInput(String message, Throwable cause) {
    super(message, cause);
  }
}
