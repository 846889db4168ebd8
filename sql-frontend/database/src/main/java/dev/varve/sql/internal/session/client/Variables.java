package dev.varve.sql.internal.session.client;

import static dev.varve.sql.internal.error.ErrorCode.ACCESS_DENIED;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_VARIABLE;

import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.type.Value;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session's variables, by upper-case name. */
public final class Variables {
  private final Map<String, Binding> bindings = new TreeMap<>();
  private boolean hidden;

  /**
   * A reading of the clock, and the last commit that the reader saw. Many commits can share one
   * reading, so the time alone does not say where among them a statement stood.
   */
  public record Reading(Instant time, long commit) {}

  /** A variable's value, and the reading that it is, if it was set from the clock. */
  public record Binding(Value value, @Nullable Reading reading) {}

  public Set<String> names() {
    return Collections.unmodifiableSet(bindings.keySet());
  }

  public Value get(String name) {
    return binding(name).value();
  }

  public void set(String name, Binding binding) {
    bindings.put(name, binding);
  }

  public void unset(String name) {
    bindings.remove(name);
  }

  public void copyFrom(Variables other) {
    bindings.putAll(other.bindings);
  }

  /** Runs an action in which reading a variable fails, as it does with owner's rights. */
  public <T> T hiddenFrom(Supplier<T> action) {
    boolean before = hidden;
    hidden = true;
    try {
      return action.get();
    } finally {
      hidden = before;
    }
  }

  /** Gives an action that puts the variables back as they are now. */
  public Runnable restorer() {
    Map<String, Binding> saved = Map.copyOf(bindings);
    return () -> {
      bindings.clear();
      bindings.putAll(saved);
    };
  }

  public Binding binding(String name) {
    if (hidden) {
      throw ACCESS_DENIED.error(
          "A procedure with owner's rights cannot read the session variable $%s. Pass it as an argument, or create the procedure with EXECUTE AS CALLER.",
          name);
    }
    Binding binding = bindings.get(name);
    if (binding == null) {
      throw UNKNOWN_VARIABLE.error(
          "Session variable $%s does not exist.%s",
          name, Suggestions.didYouMean(name, bindings.keySet()));
    }
    return binding;
  }
}
