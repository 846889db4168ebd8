package dev.varve.sql.internal.operator.join;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.operator.Demand;
import dev.varve.sql.internal.operator.Generated;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.RuntimeFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Inner joins of three or more inputs, in an order that is chosen when the plan runs. A cached plan
 * serves databases of any size, and there are no statistics, so the rows themselves decide.
 *
 * <p>Inputs are read from the smallest on, each with a neighbour's keys as its runtime filter. A
 * sample tells how many rows two read parts would give. They are joined at once unless that
 * multiplies their rows. Joins that do, and those without keys, are left to the end, where they are
 * streamed.
 */
public final class AdaptiveJoin implements Operator {
  /** If no input promises so many rows, choosing costs more than any order does. */
  private static final int MIN_ROWS = 256;

  /** A join multiplies its rows if it gives more than so many times those of its larger part. */
  private static final int MAX_GROWTH = 4;

  /** One input. */
  public record Input(Operator rows, int width) {}

  /** The conditions of the joins. */
  public interface Conditions {
    /** That between two lists of inputs, each side having the columns of its inputs in turn. */
    JoinCondition between(List<Integer> left, List<Integer> right);
  }

  private final Operator planned;
  private final List<Input> inputs;
  private final Conditions conditions;

  /** {@code planned} gives the same rows by joining the inputs in their order. */
  public AdaptiveJoin(Operator planned, List<Input> inputs, Conditions conditions) {
    this.planned = planned;
    this.inputs = inputs;
    this.conditions = conditions;
  }

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    if (inputs.stream().allMatch(input -> input.rows().estimate(run) < MIN_ROWS)) {
      return planned.stream(run, wanted, demand);
    }
    Part all;
    try {
      all = new Choice(run, wanted).joinAll();
    } catch (SqlError e) {
      // A key may fail on a row that an earlier join of the planned order would have dropped.
      run.environment().checkInterrupted();
      return planned.stream(run, wanted, demand);
    }
    int[] places = placesIn(all);
    RuntimeFilter filter = RuntimeFilter.through(wanted, column -> places[column]);
    return Iterators.transform(all.rows.stream(run, filter, demand), rows -> rows.project(places));
  }

  /** For each of this operator's columns, its place in a part, or none. */
  private int[] placesIn(Part part) {
    int[] offsets = new int[inputs.size() + 1];
    for (int input = 0; input < inputs.size(); input++) {
      offsets[input + 1] = offsets[input] + inputs.get(input).width();
    }
    int[] places = new int[offsets[inputs.size()]];
    Arrays.fill(places, RuntimeFilter.NO_COLUMN);
    int place = 0;
    for (int input : part.inputs) {
      for (int column = offsets[input]; column < offsets[input + 1]; column++) {
        places[column] = place++;
      }
    }
    return places;
  }

  /** Some of the inputs, joined. */
  private static final class Part {
    private final List<Integer> inputs;
    private final int width;
    private Operator rows;
    private long size;

    /** Its rows, once they have been read. */
    private @Nullable RowBatch read;

    Part(List<Integer> inputs, int width, Operator rows, long size) {
      this.inputs = inputs;
      this.width = width;
      this.rows = rows;
      this.size = size;
    }

    void keep(RowBatch all) {
      read = all;
      rows = operatorOf(all);
      size = all.size();
    }
  }

  private static Operator operatorOf(RowBatch rows) {
    return new Generated("Rows", rows.size(), run -> rows);
  }

  /** Two parts that keys link, the larger first. */
  private record Link(Part left, Part right) {}

  /** The choice of an order in one run. */
  private final class Choice {
    private final Execution run;
    private final @Nullable RuntimeFilter wanted;
    private final List<Part> parts = new ArrayList<>();
    private final Map<Link, Double> sizes = new HashMap<>();

    /** Seeded, so that the same tables give the same rows in the same order. */
    private final SplittableRandom random = new SplittableRandom(0);

    Choice(Execution run, @Nullable RuntimeFilter wanted) {
      this.run = run;
      this.wanted = wanted;
      for (Input input : inputs) {
        parts.add(
            new Part(
                List.of(parts.size()), input.width(), input.rows(), input.rows().estimate(run)));
      }
    }

    Part joinAll() {
      while (parts.size() > 2) {
        Link link = smallestJoin();
        if (link != null && sizeOf(link) <= (double) MAX_GROWTH * link.left().size) {
          Part joined = join(link.left(), link.right());
          joined.keep(joined.rows.run(run));
        } else if (!readNext()) {
          return joinTheRest(link == null ? parts.get(0) : join(link.left(), link.right()));
        }
      }
      return joinTheRest(parts.get(0));
    }

    /** Streams one part past all the others. */
    private Part joinTheRest(Part first) {
      Part joined = first;
      while (parts.size() > 1) {
        Part left = joined;
        Part next =
            parts.stream()
                .filter(part -> part != left)
                .min(
                    Comparator.<Part, Boolean>comparing(part -> !between(left, part).hasKeys())
                        .thenComparing(part -> between(left, part).isProduct())
                        .thenComparingLong(part -> part.size))
                .orElseThrow();
        joined = join(left, next);
      }
      return joined;
    }

    /**
     * Reads the smallest part that a filter narrows, or else the smallest. False if all are read.
     */
    private boolean readNext() {
      List<Part> unread =
          parts.stream()
              .filter(part -> part.read == null)
              .sorted(Comparator.comparingLong(part -> part.size))
              .toList();
      for (Part part : unread) {
        Optional<Part> neighbour =
            parts.stream()
                .filter(other -> other.read != null && !between(other, part).equalities().isEmpty())
                .filter(other -> other.size <= RuntimeFilter.maxKeys(part.size))
                .min(Comparator.comparingLong(other -> other.size));
        if (neighbour.isPresent() && neighbour.get().size == 0) {
          part.keep(RowBatch.empty(part.width));
          return true;
        }
        int[] places = placesIn(part);
        RuntimeFilter filter =
            neighbour
                .map(other -> between(other, part).partnersOf(requireNonNull(other.read), run))
                .orElseGet(() -> RuntimeFilter.through(wanted, column -> places[column]));
        if (filter != null) {
          part.keep(part.rows.run(run, filter));
          return true;
        }
      }
      unread.stream().findFirst().ifPresent(part -> part.keep(part.rows.run(run)));
      return !unread.isEmpty();
    }

    /** Of the links between read parts, the one that gives the fewest rows. */
    private @Nullable Link smallestJoin() {
      List<Part> read =
          parts.stream()
              .filter(part -> part.read != null)
              .sorted(Comparator.comparingLong(part -> -part.size))
              .toList();
      List<Link> links = new ArrayList<>();
      for (int left = 0; left < read.size(); left++) {
        for (Part right : read.subList(left + 1, read.size())) {
          if (between(read.get(left), right).hasKeys()) {
            links.add(new Link(read.get(left), right));
          }
        }
      }
      return links.stream().min(Comparator.comparingDouble(this::sizeOf)).orElse(null);
    }

    private double sizeOf(Link link) {
      return sizes.computeIfAbsent(link, this::sampledSize);
    }

    /** Samples of twice the root of n rows give four pairs if the whole join gives n. */
    private double sampledSize(Link link) {
      int count = 2 * (int) Math.ceil(Math.sqrt((double) link.left().size));
      RowBatch left = sample(link.left(), count);
      RowBatch right = sample(link.right(), count);
      if (right.isEmpty()) {
        return 0;
      }
      Operator join = joinOf(link.left(), operatorOf(left), link.right(), operatorOf(right));
      long pairs =
          Streams.stream(join.stream(run, null, Demand.EACH)).mapToLong(RowBatch::size).sum();
      return (double) pairs * link.left().size / left.size() * link.right().size / right.size();
    }

    private RowBatch sample(Part part, int count) {
      RowBatch rows = requireNonNull(part.read);
      return rows.size() <= count
          ? rows
          : rows.pick(random.ints(count, 0, rows.size()).sorted().toArray());
    }

    /** Puts the join of two parts in their place. It has not been read. */
    private Part join(Part left, Part right) {
      Part joined =
          new Part(
              Stream.concat(left.inputs.stream(), right.inputs.stream()).toList(),
              left.width + right.width,
              joinOf(left, left.rows, right, right.rows),
              left.size);
      parts.set(parts.indexOf(left), joined);
      parts.remove(right);
      return joined;
    }

    private Operator joinOf(Part left, Operator leftRows, Part right, Operator rightRows) {
      return new Join(
          JoinKind.INNER,
          leftRows,
          left.width,
          rightRows,
          right.width,
          between(left, right),
          false);
    }

    private JoinCondition between(Part left, Part right) {
      return conditions.between(left.inputs, right.inputs);
    }
  }

  @Override
  public long estimate(Execution run) {
    return planned.estimate(run);
  }

  @Override
  public Set<String> indexes(int[] columns) {
    return planned.indexes(columns);
  }

  @Override
  public String describe() {
    return "Joins, reordered by size when they run";
  }

  @Override
  public List<Operator> inputs() {
    return List.of(planned);
  }
}
