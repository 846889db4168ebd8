package dev.varve.sql.internal.function.scalar;

import dev.varve.sql.internal.function.CallSite;

/** What a family knows about one name. As a lambda, it chooses a declaration to suit the call. */
@FunctionalInterface
interface Overloads {
  Signature resolve(CallSite site);

  /** A function that takes a date part, perhaps as a bare word, at the given index. */
  record WithDatePart(int index, Overloads definition) implements Overloads {
    @Override
    public Signature resolve(CallSite site) {
      return definition.resolve(site);
    }
  }
}
