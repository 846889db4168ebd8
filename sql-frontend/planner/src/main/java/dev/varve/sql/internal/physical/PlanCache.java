package dev.varve.sql.internal.physical;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.varve.sql.internal.binder.scope.CatalogReader;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Plans, shared by all databases in the JVM. A plan follows from a parsed node and from the answers
 * that a catalog gave while it was made, so it serves any catalog that gives the same answers. It
 * is dropped when its node leaves the cache of parsed statements, or when newer plans crowd it.
 */
final class PlanCache<P> {
  private static final int MAX_NODES = 2_000;
  private static final int MAX_PLANS_PER_NODE = 8;

  private record Entry<P>(Object details, PlanDependencies answers, P plan) {}

  private final Cache<Object, List<Entry<P>>> entries =
      CacheBuilder.newBuilder().weakKeys().maximumSize(MAX_NODES).build();

  P get(Object node, Object details, CatalogReader names, Function<CatalogReader, P> planner) {
    List<Entry<P>> known = Objects.requireNonNullElse(entries.getIfPresent(node), List.of());
    for (Entry<P> entry : known) {
      if (entry.details().equals(details) && entry.answers().holdIn(names)) {
        return entry.plan();
      }
    }
    PlanDependencies answers = new PlanDependencies();
    P plan = planner.apply(answers.recording(names));
    if (answers.areAllThatMatters()) {
      Stream<Entry<P>> newest = Stream.of(new Entry<>(details, answers, plan));
      entries.put(node, Stream.concat(newest, known.stream()).limit(MAX_PLANS_PER_NODE).toList());
    }
    return plan;
  }
}
