package dev.varve.testkit.internal.verify;

import static java.time.ZoneOffset.UTC;

import dev.varve.engine.History;
import dev.varve.engine.Observation;
import dev.varve.engine.Version;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.pipeline.Rig;
import dev.varve.testkit.internal.pipeline.TargetRow;
import dev.varve.testkit.internal.pipeline.TargetSpec.Validity;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a target should hold, according to the engine. */
public final class Oracle {
  private final List<Integer> compared;
  private final @Nullable Validity validity;
  private final History<List<@Nullable Object>, List<@Nullable Object>> history;

  public Oracle(Rig rig) {
    List<Integer> tracked = rig.target().tracked();
    compared = rig.rules().compared();
    validity = rig.target().validity();
    history =
        History.<List<@Nullable Object>>builder()
            .track(values -> at(tracked, values))
            .lastTieWins()
            .build();
  }

  public void observe(List<Change> batch) {
    history.apply(batch.stream().map(this::observation).toList());
  }

  public List<TargetRow> rows() {
    List<TargetRow> rows = new ArrayList<>();
    if (validity == null) {
      history
          .latestValues()
          .forEach((key, values) -> rows.add(new TargetRow(key, values, null, null, null, false)));
      return rows;
    }
    for (Version<List<@Nullable Object>, List<@Nullable Object>> version : history.versions()) {
      LocalDateTime end = version.period().to().map(Oracle::local).orElse(null);
      rows.add(
          new TargetRow(
              version.key(),
              version.value(),
              local(version.period().from()),
              end == null ? validity.openEnd() : end,
              end == null,
              false));
    }
    return rows;
  }

  private Observation<List<@Nullable Object>, List<@Nullable Object>> observation(Change change) {
    List<@Nullable Object> key = new ArrayList<>(change.key());
    Instant time = change.time().toInstant(UTC);
    return change.deletion()
        ? Observation.deletion(key, time)
        : Observation.of(key, time, at(compared, change.values()));
  }

  private static List<@Nullable Object> at(List<Integer> places, List<@Nullable Object> values) {
    return places.stream().map(values::get).toList();
  }

  private static LocalDateTime local(Instant instant) {
    return LocalDateTime.ofInstant(instant, UTC);
  }
}
