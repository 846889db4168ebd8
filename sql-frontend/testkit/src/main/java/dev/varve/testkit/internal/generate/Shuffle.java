package dev.varve.testkit.internal.generate;

import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.generate.FeedDraft.Actor;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A feed in which each of many keys has a few changes, whose order in time, values and batches are
 * drawn evenly from all that are possible.
 *
 * <p>Lifelike feeds mostly move forward, and so rarely hit one given tangle of three or four late
 * changes. There are only some hundreds of tangles of three, and a few of these feeds hold them
 * all.
 */
final class Shuffle {
  private static final int CHANGES_A_KEY = 4;
  private static final int INSTANTS = 7;
  private static final int ATTEMPTS = 8;

  private final FeedRules rules;
  private final Dice dice;
  private final Set<Input> inputs;
  private final FeedWalk walk;
  private final List<LocalDateTime> instants;

  Shuffle(FeedRules rules, Dice dice) {
    this.rules = rules;
    this.dice = dice;
    this.inputs = rules.inputs();
    this.walk = new FeedWalk(rules);
    this.instants = new Pace(rules.times(), dice).withinLateness(INSTANTS);
  }

  Feed feed(List<Actor> actors) {
    List<List<Change>> stories =
        actors.stream().<List<Change>>map(actor -> new ArrayList<>()).toList();
    for (int batch = 0; batch < CHANGES_A_KEY; batch++) {
      boolean started = false;
      for (int i = 0; i < actors.size(); i++) {
        List<Change> story = stories.get(i);
        boolean goesOn = true;
        for (int left = ATTEMPTS; goesOn && story.size() < CHANGES_A_KEY && left > 0; left--) {
          Change change = propose(actors.get(i), story);
          if (started ? walk.extendBatch(change) : walk.startBatch(change)) {
            started = true;
            story.add(change);
            goesOn = inputs.contains(Input.BURSTS) && dice.chance(0.5);
          }
        }
      }
    }
    return walk.feed();
  }

  private Change propose(Actor actor, List<Change> story) {
    if (inputs.contains(Input.REPLAY) && !story.isEmpty() && dice.chance(0.15)) {
      return dice.pick(story);
    }
    boolean deletion = inputs.contains(Input.DELETES) && dice.chance(0.35);
    return rules.normal(
        new Change(actor.key(), dice.pick(instants), dice.pick(actor.rows()), deletion));
  }
}
