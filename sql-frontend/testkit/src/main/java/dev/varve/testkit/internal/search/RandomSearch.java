package dev.varve.testkit.internal.search;

import com.google.common.collect.Iterators;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.generate.FeedWalk;
import dev.varve.testkit.internal.judge.Failure;
import dev.varve.testkit.internal.judge.Oracle;
import dev.varve.testkit.internal.judge.Trial;
import dev.varve.testkit.internal.run.Disturbance;
import dev.varve.testkit.internal.run.Rig;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs random feeds through a pipeline: larger ones than the exhaustive search, with awkward
 * values.
 */
final class RandomSearch {
  private static final int USUAL_CHANGES = 12;
  private static final int LONG_FEED = 40;
  private static final int CROWD_EVERY = 4;
  private static final int SHUFFLE_EVERY = 10;
  private static final int LONG_FEED_EVERY = 25;
  private static final int LAW_EVERY = 2;

  /** So many trials are run at once, on all cores. */
  private static final int CHUNK = 20;

  private record Attempt(int number, Feed feed, Disturbance disturbance) {}

  private record Ran(Attempt attempt, Trial trial) {}

  private final Oracle oracle;
  private final Rig rig;
  private final KnownFailures findings;
  private final Random random;
  private final int firstCrowd;
  private final Coverage coverage;
  private final Map<Set<Input>, FeedGenerator> generators = new HashMap<>();
  private int commits = 1;

  RandomSearch(Oracle oracle, KnownFailures findings, Random random) {
    this.oracle = oracle;
    this.rig = oracle.rig();
    this.findings = findings;
    this.random = random;
    this.firstCrowd = random.nextInt(1_000_000);
    this.coverage = new Coverage(rig.rules());
  }

  /** Runs so many trials, or until a tidy feed fails. */
  Coverage run(int trials) {
    Iterator<List<Ran>> chunks = inChunks(trials, this::attempt);
    while (!findings.tidyFeedFails() && chunks.hasNext()) {
      chunks.next().forEach(this::record);
    }
    return coverage;
  }

  /**
   * Data that holds a pipeline's own separator or stand-in for NULL breaks most hash comparisons.
   * Their authors usually accept that, so unless they asked for markers such a failure is a
   * caution.
   */
  Optional<Failure> caution(int trials) {
    FeedRules rules =
        rig.rules().withInputs(Sets.union(rig.rules().inputs(), Set.of(Input.MARKERS)));
    int extra = rules.equals(rig.rules()) || !rules.hasMarkers() ? 0 : trials / 10;
    FeedGenerator marking = new FeedGenerator(rules);
    return Streams.stream(inChunks(extra, number -> marked(number, marking)))
        .flatMap(List::stream)
        .filter(ran -> ran.trial().failure().isPresent())
        .findFirst()
        .flatMap(ran -> asCaution(ran, rules, trials));
  }

  /** The smallest failure, if it needs markers. Any other is a finding. */
  private Optional<Failure> asCaution(Ran ran, FeedRules rules, int trialsBefore) {
    Failure failure =
        new Shrinker(oracle, rules, random).shrink(ran.trial().failure().orElseThrow(), true);
    if (FeedWalk.uses(failure.feed(), rig.rules()).isEmpty()) {
      return Optional.of(failure);
    }
    findings.offer(failure, true, "found in trial " + (trialsBefore + ran.attempt().number()));
    return Optional.empty();
  }

  /** Runs the attempts numbered from 1. A chunk is made and run only when it is asked for. */
  private Iterator<List<Ran>> inChunks(int count, IntFunction<Attempt> attempts) {
    // Slow trials go one by one, so that each avoids the failures found so far.
    int size = rig.job().step().isSlow() ? 1 : CHUNK;
    return Iterators.transform(
        Iterators.partition(IntStream.rangeClosed(1, count).iterator(), size),
        numbers -> runAll(numbers.stream().map(attempts::apply)));
  }

  private List<Ran> runAll(Stream<Attempt> attempts) {
    Function<Attempt, Ran> run =
        one -> new Ran(one, Trial.of(oracle, one.feed(), one.disturbance()));
    return rig.job().isForkable() ? AllCores.map(attempts, run) : attempts.map(run).toList();
  }

  private void record(Ran ran) {
    Attempt attempt = ran.attempt();
    Trial trial = ran.trial();
    commits = Math.max(commits, trial.run().commits());
    trial
        .failure()
        .ifPresentOrElse(
            failure -> findings.offer(failure, false, "found in trial " + attempt.number()),
            () -> coverage.add(attempt.feed(), trial.judged(), attempt.disturbance()));
  }

  private Attempt marked(int number, FeedGenerator marking) {
    Feed feed =
        number % 2 == 0 ? marking.feed(4, random) : marking.crowd(firstCrowd + number / 2, random);
    return new Attempt(number, feed, Disturbance.NONE);
  }

  private Attempt attempt(int number) {
    Set<Input> inputs = findings.avoiding(rig.rules().inputs());
    FeedGenerator generator =
        generators.computeIfAbsent(inputs, set -> new FeedGenerator(rig.rules().withInputs(set)));
    List<Input> laws = List.copyOf(Sets.intersection(Disturbance.LAWS, inputs));
    Disturbance disturbance = Disturbance.NONE;
    if (!laws.isEmpty() && number % LAW_EVERY == 1) {
      List<Disturbance> ways = Disturbance.of(laws.get(random.nextInt(laws.size())), commits);
      disturbance = ways.get(random.nextInt(ways.size()));
    }
    return new Attempt(number, feed(number, generator), disturbance);
  }

  /** Short feeds that grow, with crowds and shuffles between them, and now and then a long one. */
  private Feed feed(int number, FeedGenerator generator) {
    if (number % CROWD_EVERY == 0) {
      return generator.crowd(firstCrowd + number / CROWD_EVERY, random);
    }
    if (number % SHUFFLE_EVERY == SHUFFLE_EVERY - 1
        && generator.rules().inputs().contains(Input.LATE)) {
      return generator.shuffle(random);
    }
    int most = Math.min(USUAL_CHANGES, 2 + number / 2);
    return generator.feed(
        number % LONG_FEED_EVERY == 0 ? LONG_FEED : 2 + random.nextInt(most - 1), random);
  }
}
