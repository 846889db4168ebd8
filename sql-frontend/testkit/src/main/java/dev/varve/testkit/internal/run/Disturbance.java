package dev.varve.testkit.internal.run;

import com.google.common.collect.Sets;
import dev.varve.testkit.feed.Input;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a run suffers beside its feed.
 *
 * @param law the input that it tries; null for an undisturbed run
 * @param crashAfter for a retry, after how many commits the step dies
 * @param batch the one batch that it strikes, counted from 1; 0 for all
 */
public record Disturbance(@Nullable Input law, int crashAfter, int batch) {
  public static final Disturbance NONE = new Disturbance(null, 0, 0);

  /** The inputs that are about runs, not about the changes of a feed. */
  public static final Set<Input> LAWS =
      Sets.immutableEnumSet(Input.RERUN, Input.RETRY, Input.TIES, Input.NULL_KEYS, Input.REINSERTS);

  /** Every way to try a law on a step with so many commits. */
  public static List<Disturbance> of(Input law, int commits) {
    return law == Input.RETRY
        ? IntStream.rangeClosed(1, commits).mapToObj(n -> new Disturbance(law, n, 0)).toList()
        : List.of(new Disturbance(law, 0, 0));
  }

  public boolean strikes(Input kind, int number) {
    return law == kind && (batch == 0 || batch == number);
  }

  /** How the batch with this number is delivered. */
  public Quirk quirkAt(int number) {
    if (strikes(Input.NULL_KEYS, number)) {
      return Quirk.NULL_KEY;
    }
    return strikes(Input.REINSERTS, number) ? Quirk.REINSERTION : Quirk.NONE;
  }

  public Disturbance onlyAt(int number) {
    return new Disturbance(law, crashAfter, number);
  }
}
