package dev.varve.sql.internal.display;

import static java.time.temporal.ChronoUnit.SECONDS;

import dev.varve.sql.internal.display.Lane.Bar;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;

/**
 * Maps the instants of some lanes to the cells of a line.
 *
 * <p>While there is room, each step from one instant to the next gets a few cells, and only the
 * rest is shared out by duration. A version of a minute then still shows beside one of a year.
 */
final class TimeAxis {
  private static final int CELLS_A_STEP = 8;

  private final List<LocalDateTime> instants;
  private final int width;
  private final int cellsAStep;
  private final int sharedCells;

  TimeAxis(List<Lane> lanes, int width) {
    TreeSet<LocalDateTime> all = new TreeSet<>();
    for (Lane lane : lanes) {
      for (Bar bar : lane.bars()) {
        all.add(bar.from());
        all.add(bar.end());
      }
    }
    all.remove(LocalDateTime.MAX);
    this.instants = List.copyOf(all);
    this.width = width;
    int steps = Math.max(1, instants.size() - 1);
    int openCells = Math.max(width / 6, width / Math.max(2, instants.size()));
    this.cellsAStep = Math.min(CELLS_A_STEP, (width - openCells) / steps);
    this.sharedCells = width - openCells - cellsAStep * steps;
  }

  /** The cell of an instant of the lanes. The open end lies just past the last cell. */
  int cell(LocalDateTime instant) {
    int index = Collections.binarySearch(instants, instant);
    if (index <= 0) {
      return index == 0 ? 0 : width;
    }
    double share = secondsTo(instant) / secondsTo(instants.get(instants.size() - 1));
    return index * cellsAStep + (int) (share * sharedCells);
  }

  /** As many instants as fit, each written from its own cell on. */
  String ruler() {
    boolean days = instants.stream().allMatch(t -> t.toLocalTime().equals(LocalTime.MIDNIGHT));
    StringBuilder line = new StringBuilder();
    for (LocalDateTime instant : instants) {
      int cell = cell(instant);
      if (line.isEmpty() || cell > line.length()) {
        String mark =
            "|"
                + (days ? instant.toLocalDate() : instant.truncatedTo(SECONDS))
                    .toString()
                    .replace('T', ' ');
        if (line.isEmpty() || cell + mark.length() <= width) {
          line.append(" ".repeat(cell - line.length())).append(mark);
        }
      }
    }
    return line.toString();
  }

  private double secondsTo(LocalDateTime instant) {
    Duration duration = Duration.between(instants.get(0), instant);
    return duration.toSeconds() + duration.toNanosPart() / 1e9;
  }
}
