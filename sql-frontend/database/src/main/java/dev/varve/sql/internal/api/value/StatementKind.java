package dev.varve.sql.internal.api.value;

/** What a statement is to a client, and to the session's transaction. */
public enum StatementKind {
  SELECT(Effect.READS),
  SHOW(Effect.READS),
  DESCRIBE(Effect.READS),
  EXPLAIN(Effect.READS),
  INSERT(Effect.WRITES),
  UPDATE(Effect.WRITES),
  DELETE(Effect.WRITES),
  MERGE(Effect.WRITES),
  /** Any other statement that writes rows: TRUNCATE, APPLY, COPY. */
  OTHER_DML(Effect.WRITES),
  DDL(Effect.DEFINES),
  TRANSACTION(Effect.CONTROLS),
  ALTER_SESSION(Effect.CONTROLS),
  USE(Effect.CONTROLS),
  /** Anything else that neither opens nor ends a transaction: SET, ALTER CLOCK, a refresh. */
  COMMAND(Effect.CONTROLS);

  public enum Effect {
    READS,
    /** Opens a transaction if autocommit is off, and consumes the streams that it reads. */
    WRITES,
    /** Commits the open transaction, and then itself. It too consumes streams. */
    DEFINES,
    CONTROLS
  }

  private final Effect effect;

  StatementKind(Effect effect) {
    this.effect = effect;
  }

  public boolean writesRows() {
    return effect == Effect.WRITES;
  }

  /** Whether a client should present the rows. Otherwise the update count is the answer. */
  public boolean returnsRows() {
    return effect == Effect.READS;
  }

  public Effect effect() {
    return effect;
  }

  public boolean consumesStreams() {
    return effect == Effect.WRITES || effect == Effect.DEFINES;
  }
}
