package dev.varve.sql.internal.function;

import dev.varve.sql.internal.type.SqlType;
import java.util.List;

/** An aggregate function bound to the types of its arguments. */
public interface AggregateCall {
  /** One type for each argument, which the caller casts it to. */
  List<SqlType> parameters();

  SqlType result();

  /** A new accumulator that has seen no rows. */
  Accumulator accumulator();
}
