package dev.varve.testkit.internal.search;

import com.google.common.base.Throwables;
import com.google.common.collect.FluentIterable;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.generate.SmallFeeds;
import dev.varve.testkit.internal.generate.SmallFeeds.Extension;
import dev.varve.testkit.internal.judge.Failure;
import dev.varve.testkit.internal.judge.Oracle;
import dev.varve.testkit.internal.judge.Trial;
import dev.varve.testkit.internal.run.Disturbance;
import dev.varve.testkit.internal.script.InvalidInput;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tries every small feed, the shortest first. The database is forked after each batch, so feeds
 * share the runs of their common start, and feeds that lead to equal states go on as one.
 */
final class ExhaustiveSearch {
  /** So many batches are run at once, on all cores. */
  private static final int CHUNK = 1024;

  private static final int FAILURES_KEPT = 10;

  /** How many feeds use the same inputs on their way to a state, and one of them. */
  private record Route(Feed example, long count) {}

  /** A state, and the routes to it by their inputs. */
  private record Node(Trial trial, Map<Set<Input>, Route> routes) {}

  private record Edge(Node from, Extension extension) {
    Multiset<Change> changes() {
      return ImmutableMultiset.copyOf(
          Iterables.concat(from.trial().judged().changes(), extension.batch()));
    }
  }

  /** A trial that has run one more batch, and its state if it may go on. */
  private record Arrival(Trial trial, boolean holds, @Nullable Object state) {}

  private final Oracle oracle;
  private final KnownFailures findings;
  private final Disturbance disturbance;
  private final boolean merges;
  private final boolean sharesLastRuns;

  /** The changes of the longest feeds that held, if the runs for those are shared. */
  private final Set<Multiset<Change>> held = new HashSet<>();

  private final Set<Input> exercised = EnumSet.noneOf(Input.class);
  private final Multiset<Set<Input>> failed = HashMultiset.create();
  private long feeds;
  private long runs;
  private int commits;

  /**
   * @param merges whether to go on only once from equal states
   */
  ExhaustiveSearch(Oracle oracle, KnownFailures findings, Disturbance disturbance, boolean merges) {
    this.oracle = oracle;
    this.findings = findings;
    this.disturbance = disturbance;
    this.merges = merges && oracle.rig().job().isSelfContained();
    this.sharesLastRuns = this.merges && disturbance.law() == null && oracle.rig().ignoresArrival();
  }

  ExhaustiveSearch upTo(int bound) {
    try {
      SmallFeeds.upTo(bound, oracle.rig().rules()).forEach(tree -> search(tree, bound));
    } catch (InvalidInput | OutOfMemoryError e) {
      if (Throwables.getRootCause(e) instanceof OutOfMemoryError) {
        throw new InvalidInput(
            "The search of every feed of up to %d changes ran out of memory. Ask for fewer changes, or give Java a larger heap."
                .formatted(bound),
            e);
      }
      throw e;
    }
    return this;
  }

  /** How many feeds held. */
  long feeds() {
    return feeds;
  }

  /** How many batches were run for them. */
  long runs() {
    return runs;
  }

  Set<Input> exercised() {
    return exercised;
  }

  /** The most commits that a run of the step made. */
  int commits() {
    return commits;
  }

  private void search(SmallFeeds tree, int bound) {
    Trial start = new Trial(oracle, disturbance);
    List<Collection<Node>> bySize = new ArrayList<>();
    bySize.add(
        List.of(
            new Node(
                start,
                Map.of(KnownFailures.with(Set.of(), disturbance), new Route(start.judged(), 1)))));
    for (int size = 1; size <= bound; size++) {
      int total = size;
      // One batch for each change is the plainest way to a state, so those come first.
      Iterator<Edge> edges =
          FluentIterable.from(Lists.reverse(List.copyOf(bySize)))
              .transformAndConcat(nodes -> nodes)
              .transformAndConcat(node -> edges(tree, node, total))
              .iterator();
      Map<Object, Node> reached = new LinkedHashMap<>();
      List<Failure> failures = new ArrayList<>();
      Iterators.partition(edges, CHUNK)
          .forEachRemaining(chunk -> run(chunk, total < bound, reached, failures));
      FeedRules rules = oracle.rig().rules();
      failures.sort(Comparator.comparing(failure -> KnownFailures.needs(failure, rules).size()));
      failures.forEach(failure -> findings.offer(failure, true, "found by the exhaustive search"));
      bySize.add(reached.values());
    }
  }

  private List<Edge> edges(SmallFeeds tree, Node node, int total) {
    Feed feed = node.trial().judged();
    if (node.routes().keySet().stream().allMatch(this::isHopeless)) {
      return List.of();
    }
    return tree.after(feed, total - feed.changes().size()).stream()
        .filter(
            next ->
                node.routes().keySet().stream()
                    .anyMatch(inputs -> !isHopeless(union(inputs, next))))
        .map(next -> new Edge(node, next))
        .toList();
  }

  /** Whether no feed that starts with these inputs can be news. A tidy start may yet take one. */
  private boolean isHopeless(Set<Input> inputs) {
    return !inputs.isEmpty() && findings.explains(inputs);
  }

  private void run(
      List<Edge> edges, boolean goesOn, Map<Object, Node> reached, List<Failure> failures) {
    List<Arrival> arrivals =
        sharesLastRuns && !goesOn ? followOnce(edges) : followEach(edges, goesOn);
    for (int i = 0; i < edges.size(); i++) {
      Arrival arrival = arrivals.get(i);
      Extension next = edges.get(i).extension();
      commits = Math.max(commits, arrival.trial().run().commits());
      Map<Set<Input>, Route> routes = new LinkedHashMap<>();
      edges
          .get(i)
          .from()
          .routes()
          .forEach(
              (inputs, route) ->
                  add(
                      routes,
                      union(inputs, next),
                      new Route(route.example().then(next.batch()), route.count())));
      if (arrival.holds()) {
        routes.keySet().forEach(exercised::addAll);
        feeds += next.isComplete() ? routes.values().stream().mapToLong(Route::count).sum() : 0;
      } else {
        arrival.trial().failure().ifPresent(failure -> addFailures(failure, routes, failures));
      }
      if (arrival.state() != null) {
        Node node =
            reached.computeIfAbsent(
                arrival.state(), state -> new Node(arrival.trial(), new LinkedHashMap<>()));
        routes.forEach((inputs, route) -> add(node.routes(), inputs, route));
      }
    }
  }

  private List<Arrival> followEach(List<Edge> edges, boolean goesOn) {
    runs += edges.size();
    return AllCores.map(edges.stream(), edge -> follow(edge, goesOn));
  }

  /** Runs one of the feeds that have the same changes, and the others only if that one fails. */
  private List<Arrival> followOnce(List<Edge> edges) {
    Map<Multiset<Change>, Edge> firsts = new LinkedHashMap<>();
    edges.forEach(edge -> firsts.putIfAbsent(edge.changes(), edge));
    firsts.keySet().removeIf(held::contains);
    List<Arrival> ran = followEach(List.copyOf(firsts.values()), false);
    Streams.forEachPair(
        firsts.keySet().stream(),
        ran.stream(),
        (changes, arrival) -> {
          if (arrival.holds()) {
            held.add(changes);
          }
        });
    Iterator<Arrival> rest =
        followEach(edges.stream().filter(edge -> !held.contains(edge.changes())).toList(), false)
            .iterator();
    return edges.stream()
        .map(
            edge ->
                held.contains(edge.changes())
                    ? new Arrival(edge.from().trial(), true, null)
                    : rest.next())
        .toList();
  }

  private Arrival follow(Edge edge, boolean goesOn) {
    Trial trial = edge.from().trial().fork();
    boolean holds = trial.next(edge.extension().batch());
    return new Arrival(
        trial, holds, holds && goesOn ? (merges ? trial.state() : new Object()) : null);
  }

  /** Keeps a few failures for each set of inputs. One by another route is run in its own right. */
  private void addFailures(Failure failure, Map<Set<Input>, Route> routes, List<Failure> failures) {
    routes.forEach(
        (inputs, route) -> {
          if (!findings.explains(inputs) && failed.add(inputs, 1) < FAILURES_KEPT) {
            (route.example().equals(failure.feed())
                    ? Optional.of(failure)
                    : Trial.of(oracle, route.example(), disturbance).failure())
                .ifPresent(failures::add);
          }
        });
  }

  private static void add(Map<Set<Input>, Route> routes, Set<Input> inputs, Route route) {
    routes.merge(
        inputs, route, (first, other) -> new Route(first.example(), first.count() + other.count()));
  }

  private static Set<Input> union(Set<Input> inputs, Extension next) {
    return inputs.containsAll(next.inputs())
        ? inputs
        : Sets.immutableEnumSet(Sets.union(inputs, next.inputs()));
  }
}
