package dev.varve.engine;

/**
 * A run of a {@link DbtSnapshot} on which dbt would silently damage the history. The message gives
 * the key, what dbt would do, and the remedy. The snapshot is as it was before the run.
 */
public final class SnapshotRefusedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  SnapshotRefusedException(Throwable cause) {
    super(cause.getMessage(), cause);
  }
}
