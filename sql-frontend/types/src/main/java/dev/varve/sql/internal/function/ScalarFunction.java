package dev.varve.sql.internal.function;

import java.util.List;

/** A function or operator that gives one value for each row. */
public interface ScalarFunction {
  /** Checks the arguments and settles the types. Equal arguments give an equivalent call. */
  ScalarCall bind(List<Argument> arguments);

  /** Whether a bare word at this index, such as {@code day}, is to be passed as a text constant. */
  boolean takesDatePart(int index);
}
