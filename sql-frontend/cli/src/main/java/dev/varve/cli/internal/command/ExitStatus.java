package dev.varve.cli.internal.command;

/** How a command ended, as its caller sees it. */
public enum ExitStatus {
  OK(0),
  /** A test, check or verification ran, and found a fault. */
  FAULT_FOUND(1),
  /** The command could not do its job. */
  BAD_INPUT(2);

  private final int code;

  ExitStatus(int code) {
    this.code = code;
  }

  public int code() {
    return code;
  }
}
