package dev.varve.benchmarks.engine;

import com.google.common.collect.Range;
import com.google.common.collect.RangeMap;
import com.google.common.collect.TreeRangeMap;
import dev.varve.engine.History;
import dev.varve.engine.Interval;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The ways to keep a dimension. The peers do less than Varve: they detect no conflict, join no
 * repeat and remember nothing that they overwrite. They get instants as numbers, which compare
 * faster.
 */
public enum Contender {
  VARVE,
  VARVE_WITH_LOG,
  TREE_MAP,
  TREE_RANGE_MAP;

  Dimension create() {
    return switch (this) {
      case VARVE -> new Varve(History.create());
      case VARVE_WITH_LOG ->
          new Varve(History.<Long>builder().retainCommits(Long.MAX_VALUE).build());
      case TREE_MAP -> new TreeMaps(new HashMap<>());
      case TREE_RANGE_MAP -> new RangeMaps(new HashMap<>());
    };
  }

  private static Long micros(Instant instant) {
    return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1_000;
  }

  private record Varve(History<Long, Long> history) implements Dimension {
    @Override
    public void observe(Long key, Instant at, Long value) {
      history.observe(key, at, value);
    }

    @Override
    public void put(Long key, Instant from, Instant to, Long value) {
      history.put(key, Interval.between(from, to), value);
    }

    @Override
    public @Nullable Long valueAt(Long key, Instant at) {
      return history.valueAt(key, at).orElse(null);
    }
  }

  private record TreeMaps(Map<Long, TreeMap<Long, @Nullable Long>> keys) implements Dimension {
    @Override
    public void observe(Long key, Instant at, Long value) {
      keys.computeIfAbsent(key, unused -> new TreeMap<>()).put(micros(at), value);
    }

    @Override
    public void put(Long key, Instant from, Instant to, Long value) {
      TreeMap<Long, @Nullable Long> starts = keys.computeIfAbsent(key, unused -> new TreeMap<>());
      starts.put(micros(to), valueAt(starts, to));
      starts.subMap(micros(from), micros(to)).clear();
      starts.put(micros(from), value);
    }

    @Override
    public @Nullable Long valueAt(Long key, Instant at) {
      TreeMap<Long, @Nullable Long> starts = keys.get(key);
      return starts == null ? null : valueAt(starts, at);
    }

    private static @Nullable Long valueAt(TreeMap<Long, @Nullable Long> starts, Instant at) {
      Map.Entry<Long, @Nullable Long> entry = starts.floorEntry(micros(at));
      return entry == null ? null : entry.getValue();
    }
  }

  private record RangeMaps(Map<Long, RangeMap<Long, Long>> keys) implements Dimension {
    @Override
    public void observe(Long key, Instant at, Long value) {
      Long from = micros(at);
      RangeMap<Long, Long> periods = keys.get(key);
      if (periods == null) {
        periodsOf(key).put(Range.atLeast(from), value);
        return;
      }
      Map.Entry<Range<Long>, Long> holding = periods.getEntry(from);
      periods.put(
          holding == null
              ? Range.closedOpen(from, periods.span().lowerEndpoint())
              : holding.getKey().intersection(Range.atLeast(from)),
          value);
    }

    @Override
    public void put(Long key, Instant from, Instant to, Long value) {
      periodsOf(key).put(Range.closedOpen(micros(from), micros(to)), value);
    }

    @Override
    public @Nullable Long valueAt(Long key, Instant at) {
      RangeMap<Long, Long> periods = keys.get(key);
      return periods == null ? null : periods.get(micros(at));
    }

    private RangeMap<Long, Long> periodsOf(Long key) {
      return keys.computeIfAbsent(key, unused -> TreeRangeMap.create());
    }
  }
}
