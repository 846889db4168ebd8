package dev.varve.testkit.internal.generate;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import java.time.LocalDateTime;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One feed in the making.
 *
 * <p>Each first draws a character of its own: which inputs it uses, how much, and at what pace.
 * This is swarm testing: one even mixture would hardly ever give five late changes in a row, or ten
 * changes without a deletion.
 */
final class FeedDraft {
  private static final int ATTEMPTS_PER_CHANGE = 12;

  /** A key, and the rows that it may take. */
  record Actor(List<Object> key, List<List<@Nullable Object>> rows) {}

  private final Dice dice;
  private final FeedRules rules;
  private final boolean clocked;
  private final Map<Input, Double> rates = new EnumMap<>(Input.class);
  private final FeedWalk walk;
  private final Pace pace;
  private final ListMultimap<List<Object>, Change> byKey = ArrayListMultimap.create();

  FeedDraft(FeedRules rules, Dice dice) {
    this.dice = dice;
    this.rules = rules;
    this.clocked = rules.shape().clocked();
    Set<Input> used = EnumSet.noneOf(Input.class);
    for (Input input : rules.inputs()) {
      // Whether a feed has these is decided with its rows.
      if (input == Input.NULLS || input == Input.MARKERS || dice.chance(0.75)) {
        used.add(input);
        rates.put(input, dice.oneOf(0.15, 0.3, 0.5));
      }
    }
    walk = new FeedWalk(rules.withInputs(used));
    pace = new Pace(rules.times(), dice);
  }

  /** Up to so many changes, by a few actors in any order. It is empty if none is allowed. */
  Feed scene(List<Actor> actors, int size) {
    double newBatchRate = dice.oneOf(0.15, 0.4, 0.7, 1);
    double sharing = actors.size() == 1 ? 0 : dice.oneOf(clocked ? 0.9 : 0, 0.3, 0.6);
    for (int left = ATTEMPTS_PER_CHANGE * size; byKey.size() < size && left > 0; left--) {
      Change change = propose(dice.pick(actors), sharing);
      // A change that does not fit the batch only sometimes ends it, or no batch would grow large.
      if ((!dice.chance(newBatchRate) && walk.extendBatch(change))
          || (dice.chance(Math.max(newBatchRate, 0.3)) && walk.startBatch(change))) {
        record(change);
      }
    }
    return walk.feed();
  }

  /** So many batches, in each of which most of the actors change. */
  Feed crowd(List<Actor> actors, int batches) {
    double sharing = clocked ? 1 : dice.oneOf(0.5, 0.9, 0.9);
    for (int batch = 0; batch < batches; batch++) {
      boolean started = false;
      for (Actor actor : actors) {
        int wanted = dice.chance(0.15) ? 0 : uses(Input.BURSTS) ? 2 + dice.below(2) : 1;
        for (int left = 4 * wanted; wanted > 0 && left > 0; left--) {
          Change change = propose(movingOn(actor), started ? sharing : 0.1);
          if (started ? walk.extendBatch(change) : walk.startBatch(change)) {
            record(change);
            started = true;
            wanted--;
          }
        }
      }
    }
    return walk.feed();
  }

  /**
   * The actor, mostly without the row that it last took. A pair of lookalikes gets only a few turns
   * in a search, and proves nothing unless one follows the other.
   */
  private Actor movingOn(Actor actor) {
    List<Change> own = byKey.get(actor.key());
    if (own.isEmpty() || actor.rows().size() < 2 || dice.chance(0.1)) {
      return actor;
    }
    List<@Nullable Object> last = own.get(own.size() - 1).values();
    return new Actor(actor.key(), actor.rows().stream().filter(row -> !row.equals(last)).toList());
  }

  private Change propose(Actor actor, double sharing) {
    List<Change> own = byKey.get(actor.key());
    LocalDateTime time;
    if (!own.isEmpty() && uses(Input.REPLAY) && dice.chance(0.6)) {
      return dice.pick(own);
    } else if (!own.isEmpty() && uses(Input.CORRECTIONS)) {
      time = (dice.chance(0.5) ? own.get(own.size() - 1) : dice.pick(own)).time();
    } else if (!byKey.isEmpty() && uses(Input.LATE)) {
      time = pace.earlier(own.isEmpty() || dice.chance(0.3) ? null : dice.pick(own).time());
    } else {
      time = !byKey.isEmpty() && dice.chance(sharing) ? walk.newest() : pace.later();
    }
    Change previous = walk.asOf(actor.key(), time);
    boolean deletion = uses(Input.DELETES) && (previous != null || dice.chance(0.5));
    boolean keepsValues =
        deletion ? clocked || dice.chance(0.5) : uses(Input.REPEATS) && dice.chance(0.5);
    List<@Nullable Object> values =
        previous != null && keepsValues ? previous.values() : dice.pick(actor.rows());
    return rules.normal(new Change(actor.key(), time, values, deletion));
  }

  private void record(Change change) {
    byKey.put(change.key(), change);
    pace.record(change.time());
  }

  private boolean uses(Input input) {
    return dice.chance(rates.getOrDefault(input, 0.0));
  }
}
