package dev.varve.engine.internal.store;

/**
 * One transaction {@linkplain Transaction#restart restarted} a table while another, which needed no
 * lock, inserted into it. The first to commit wins, and the other can only be rolled back.
 */
public final class RestartConflictException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  RestartConflictException() {
    super("Rows were inserted into a table while it became another kind of table");
  }
}
