package dev.varve.testkit;

import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.generate.ShrinkableFeed;
import dev.varve.testkit.internal.infer.RuleMaker;
import dev.varve.testkit.internal.script.SqlScript;
import java.util.Set;
import net.jqwik.api.Arbitrary;

/**
 * jqwik arbitraries for change feeds, with values that suit a table's column types and constraints.
 *
 * <p>Feeds are dense in the coincidences that bugs need: returns to an old value, keys that share
 * an instant, rows that are alike when joined as text. Shrinking keeps within the allowed inputs.
 * {@link TestDatabase#deliver} loads a batch.
 */
public final class Feeds {
  private Feeds() {}

  /**
   * Feeds that do everything that applies to the source, except corrections and markers.
   *
   * @param setup SQL that creates the source's table
   */
  public static Arbitrary<Feed> of(String setup, Source source) {
    return ShrinkableFeed.arbitrary(RuleMaker.of(SqlScript.of("setup", setup), source.spec, null));
  }

  /**
   * Feeds that do just these things.
   *
   * @param setup SQL that creates the source's table
   */
  public static Arbitrary<Feed> of(String setup, Source source, Set<Input> inputs) {
    return ShrinkableFeed.arbitrary(
        RuleMaker.of(SqlScript.of("setup", setup), source.spec, inputs));
  }
}
