package dev.varve.testkit.internal.infer;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Streams;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.StepFailure;
import dev.varve.testkit.internal.table.TableName;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a row that gets through a pipeline to a target, for experiments to start from. */
record BaseRowFinder(PipelineJob job, TableName target, Places places) {
  private static final int MOST_GUESSES = 400;

  /**
   * Throws {@link NothingArrives} if there is none.
   *
   * @param guesses for each field, the ways in which the row may differ from the likeliest
   */
  RowLab find(
      Map<SourceField, @Nullable Object> likeliest,
      ListMultimap<SourceField, Map<SourceField, @Nullable Object>> guesses) {
    List<RowLab> labs =
        Timetable.after(job.start()).stream()
            .map(timetable -> new RowLab(job, target, likeliest, timetable))
            .toList();
    Observed plain = labs.get(0).alone(Map.of());
    if (plain.failure().filter(StepFailure::isInTheSql).isPresent()) {
      throw plain.failure().get().asMistake();
    }
    Set<String> errors = new LinkedHashSet<>();
    for (Map<SourceField, @Nullable Object> guess : combinations(guesses)) {
      for (RowLab lab : labs) {
        Observed seen = lab.alone(guess);
        if (!seen.isEmpty()) {
          lab.rebase(guess);
          return lab;
        }
        seen.failure().ifPresent(failure -> errors.add(failure.message()));
      }
    }
    // An error that needs no row is the cause. Any other may come from a made-up value.
    String said =
        labs.get(0)
            .together(List.of())
            .failure()
            .filter(failure -> errors.contains(failure.message()))
            .or(plain::failure)
            .map(failure -> " The load said: " + failure.message() + "\n")
            .orElse("");
    throw new NothingArrives(
        places.unclear(
            "source.table",
            "No row that was put into %s reached %s.%s If the load filters its rows, list values that pass under source.values in a pipeline file. Otherwise another table may be its source."
                .formatted(likeliest.keySet().iterator().next().table(), target, said)),
        false);
  }

  /** No guess, each alone, each pair, and then the first guess for every field that has several. */
  private static List<Map<SourceField, @Nullable Object>> combinations(
      ListMultimap<SourceField, Map<SourceField, @Nullable Object>> guesses) {
    List<Map<SourceField, @Nullable Object>> singles = List.copyOf(guesses.values());
    Stream<Map<SourceField, @Nullable Object>> pairs =
        singles.stream()
            .flatMap(
                one ->
                    singles.stream()
                        .takeWhile(other -> !other.equals(one))
                        .map(other -> union(List.of(one, other))));
    Map<SourceField, @Nullable Object> listed =
        union(
            guesses.keySet().stream()
                .map(guesses::get)
                .filter(codes -> codes.size() > 1)
                .map(codes -> codes.get(0))
                .toList());
    return Stream.concat(
            Streams.concat(Stream.of(union(List.of())), singles.stream(), pairs)
                .limit(MOST_GUESSES),
            Stream.of(listed))
        .toList();
  }

  private static Map<SourceField, @Nullable Object> union(
      List<Map<SourceField, @Nullable Object>> guesses) {
    Map<SourceField, @Nullable Object> row = new HashMap<>();
    guesses.forEach(row::putAll);
    return row;
  }
}
