package dev.varve.sql.internal.session;

import java.util.function.Supplier;

/** The work that an instance does by the clock, and the state that it keeps for that work. */
public interface Background {
  /** Adds the commands that need this state to those of its instance. */
  void register(Commands commands);

  /** Runs what is due, before a client's statement. It must be cheap when nothing is. */
  void catchUp();

  /** Runs an action while no other thread does background work. */
  <T> T paused(Supplier<T> action);

  /** A copy of this state for a fork of the instance. Call it {@link #paused}. */
  Background copyFor(Instance fork);
}
