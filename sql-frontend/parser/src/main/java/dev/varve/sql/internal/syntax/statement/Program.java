package dev.varve.sql.internal.syntax.statement;

import java.util.Map;

/**
 * An outermost scripting block. Each variable has a numbered slot, and the statements and
 * expressions inside read a slot as the parameter of that index.
 *
 * @param parameters for each slot that stands for a client's {@code ?}, the index of that one
 * @param returns whether it has a RETURN
 */
public record Program(
    ScriptStep.Block block, int slots, Map<Integer, Integer> parameters, boolean returns) {
  /** The slot of a procedure's argument, counted from 0. */
  public static int argumentSlot(int index) {
    return Status.values().length + index;
  }

  /** The variables that every program has, in its first slots. */
  public enum Status {
    SQLROWCOUNT,
    SQLFOUND,
    SQLNOTFOUND,
    ACTIVITY_COUNT,
    SQLID,
    SQLCODE,
    SQLERRM,
    SQLSTATE;

    @SuppressWarnings("EnumOrdinal")
    public int slot() {
      return ordinal();
    }
  }
}
