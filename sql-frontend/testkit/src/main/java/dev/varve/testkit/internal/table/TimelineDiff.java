package dev.varve.testkit.internal.table;

import dev.varve.sql.internal.display.Lane;
import dev.varve.sql.internal.display.Lane.Bar;
import dev.varve.sql.internal.display.TimelineChart;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Draws a key's expected versions above its actual ones, for the first few keys that differ. */
public final class TimelineDiff {
  private static final int MOST_KEYS = 5;
  private static final int FEW_KEYS = 2;
  private static final int WIDTH = 88;

  private record Sides(List<Bar> expected, List<Bar> actual) {
    boolean differ() {
      return expected.size() != actual.size()
          || !new HashSet<>(expected).equals(new HashSet<>(actual));
    }
  }

  private final @Nullable LocalDateTime openEnd;
  private final Map<List<@Nullable Object>, Sides> keys = new TreeMap<>(CellText.ROW_ORDER);

  public TimelineDiff(@Nullable LocalDateTime openEnd) {
    this.openEnd = openEnd;
  }

  public void addExpected(
      List<@Nullable Object> key,
      @Nullable Object from,
      @Nullable Object to,
      List<? extends @Nullable Object> values) {
    add(sides(key).expected(), from, to, values);
  }

  public void addActual(
      List<@Nullable Object> key,
      @Nullable Object from,
      @Nullable Object to,
      List<? extends @Nullable Object> values) {
    add(sides(key).actual(), from, to, values);
  }

  /** A blank line and then the drawing; nothing if there is no difference to draw. */
  public List<String> paragraph() {
    boolean anyDiffers = keys.values().stream().anyMatch(Sides::differ);
    List<Lane> lanes = new ArrayList<>();
    keys.forEach(
        (key, sides) -> {
          if ((sides.differ() || (anyDiffers && keys.size() <= FEW_KEYS))
              && lanes.size() < 2 * MOST_KEYS) {
            String name = keys.size() == 1 ? "" : " " + CellText.shownTogether(key);
            lanes.add(new Lane("expected" + name, sides.expected()));
            lanes.add(new Lane("actual" + name, sides.actual()));
          }
        });
    List<String> lines = new ArrayList<>();
    if (!lanes.isEmpty()) {
      lines.add("");
      TimelineChart.print(lanes, WIDTH, line -> lines.add("  " + line));
    }
    if (lanes.stream().flatMap(lane -> lane.bars().stream()).anyMatch(Bar::isEmpty)) {
      lines.add("  (! is a period that is empty or ends before it starts)");
    }
    return lines;
  }

  private Sides sides(List<@Nullable Object> key) {
    return keys.computeIfAbsent(key, unused -> new Sides(new ArrayList<>(), new ArrayList<>()));
  }

  /** A row without a start has no place on the axis. */
  private void add(
      List<Bar> bars,
      @Nullable Object from,
      @Nullable Object to,
      List<? extends @Nullable Object> values) {
    if (Kind.TIMESTAMP.cellIfAny(from) instanceof LocalDateTime start) {
      LocalDateTime end =
          Kind.TIMESTAMP.cellIfAny(to) instanceof LocalDateTime time && !time.equals(openEnd)
              ? time
              : null;
      bars.add(new Bar(start, end, String.join(", ", CellText.shownEach(values))));
    }
  }
}
