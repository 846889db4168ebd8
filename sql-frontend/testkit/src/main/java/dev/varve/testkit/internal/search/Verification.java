package dev.varve.testkit.internal.search;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.judge.Oracle;
import dev.varve.testkit.internal.run.Rig;
import java.util.List;
import java.util.Set;

/**
 * What a search came to.
 *
 * @param findings the most ordinary first; none for a pass
 * @param cautions failures of a pipeline that passed, each under an input that was not asked for
 * @param smallFeeds how many feeds of the exhaustive search held; 0 if it could not be run
 * @param exercised the inputs that really occurred in feeds that held
 */
public record Verification(
    Oracle oracle,
    Effort effort,
    List<Finding> findings,
    List<Finding> cautions,
    long smallFeeds,
    Coverage coverage,
    Set<Input> exercised) {

  public Rig rig() {
    return oracle.rig();
  }

  public boolean passed() {
    return findings.isEmpty();
  }

  public boolean tidyFeedFails() {
    return findings.stream().anyMatch(one -> one.needs().isEmpty());
  }

  /**
   * The inputs that were tried and have no part in any failure. None holds if a tidy feed fails.
   */
  public Set<Input> holding() {
    return tidyFeedFails()
        ? Set.of()
        : Sets.immutableEnumSet(Sets.difference(exercised, breaking()));
  }

  /** The inputs that could happen, and have no verdict. */
  public Set<Input> untried() {
    return Sets.immutableEnumSet(
        Sets.difference(rig().possible(), Sets.union(holding(), breaking())));
  }

  private Set<Input> breaking() {
    return findings.stream().flatMap(one -> one.needs().stream()).collect(toSet());
  }
}
