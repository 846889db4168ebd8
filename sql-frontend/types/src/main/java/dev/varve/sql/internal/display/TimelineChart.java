package dev.varve.sql.internal.display;

import dev.varve.sql.internal.display.Lane.Bar;
import dev.varve.sql.internal.display.Lane.Flaw;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Draws lanes as bars of text. The marks are ASCII, which every terminal draws one cell wide.
 *
 * <pre>
 *    |2026-01-01   |2026-02-01   |2026-03-01
 * 7  [basic========[gold===================&gt;
 * 8  [basic========).............[basic====&gt;
 * 9  [basic========##############)
 *                  [gold#########==========&gt;
 * </pre>
 */
public final class TimelineChart {
  /** Explains the marks. */
  public static final String LEGEND =
      "[ starts   ) ends   > still current   * several start   . gap   # overlap   ! empty period";

  private static final int WIDEST_NAME = 24;
  private static final int NARROWEST_AXIS = 30;
  private static final int MOST_TRACKS = 6;

  private final TimeAxis axis;
  private final int axisWidth;
  private final int nameWidth;

  private TimelineChart(List<Lane> lanes, int width) {
    this.nameWidth = lanes.stream().mapToInt(lane -> DisplayText.width(name(lane))).max().orElse(0);
    this.axisWidth = Math.max(NARROWEST_AXIS, width - nameWidth - 2);
    this.axis = new TimeAxis(lanes, axisWidth);
  }

  /** Prints a ruler and then the lanes, in lines of the given width. */
  public static void print(List<Lane> lanes, int width, Consumer<String> lines) {
    TimelineChart chart = new TimelineChart(lanes, width);
    lines.accept(chart.line("", chart.axis.ruler()));
    for (Lane lane : lanes) {
      List<Flaw> flaws = lane.flaws();
      List<List<Bar>> tracks = tracks(lane);
      for (int track = 0; track < tracks.size(); track++) {
        String[] cells = chart.draw(tracks.get(track), flaws, track == 0);
        lines.accept(chart.line(track == 0 ? name(lane) : "", String.join("", cells)));
      }
    }
  }

  private static String name(Lane lane) {
    return DisplayText.cut(DisplayText.printable(lane.name()), WIDEST_NAME);
  }

  private String line(String name, String drawing) {
    return (name + DisplayText.padding(name, nameWidth + 2) + drawing).stripTrailing();
  }

  /** Spreads the bars over lines so that none hides another. */
  private static List<List<Bar>> tracks(Lane lane) {
    List<List<Bar>> tracks = new ArrayList<>();
    tracks.add(new ArrayList<>());
    for (Bar bar : lane.bars()) {
      int track = 0;
      while (track < Math.min(tracks.size(), MOST_TRACKS - 1)
          && !isFree(tracks.get(track), bar.from())) {
        track++;
      }
      if (track == tracks.size()) {
        tracks.add(new ArrayList<>());
      }
      tracks.get(track).add(bar);
    }
    return tracks;
  }

  private static boolean isFree(List<Bar> track, LocalDateTime instant) {
    if (track.isEmpty()) {
      return true;
    }
    Bar last = track.get(track.size() - 1);
    return last.from().isBefore(instant) && !last.end().isAfter(instant);
  }

  /** One text for each cell. A label lies whole in its first cell, and leaves the others empty. */
  private String[] draw(List<Bar> track, List<Flaw> flaws, boolean showsGaps) {
    String[] cells = new String[axisWidth];
    Arrays.fill(cells, " ");
    for (Bar bar : track) {
      if (!bar.isEmpty()) {
        int end = axis.cell(bar.end());
        Arrays.fill(cells, axis.cell(bar.from()), end, "=");
        cells[Math.min(end, axisWidth - 1)] = bar.to() == null ? ">" : ")";
      }
    }
    for (Flaw flaw : flaws) {
      boolean gap = flaw.kind() == Flaw.Kind.GAP;
      int from = axis.cell(flaw.from());
      for (int cell = from; cell < Math.max(from + 1, axis.cell(flaw.end())); cell++) {
        if (gap ? showsGaps && cells[cell].equals(" ") : cells[cell].equals("=")) {
          cells[cell] = gap ? "." : "#";
        }
      }
    }
    int previous = -1;
    for (Bar bar : track) {
      int start = axis.cell(bar.from());
      cells[start] = bar.isEmpty() ? "!" : start == previous ? "*" : "[";
      previous = start;
    }
    track.forEach(bar -> label(cells, bar));
    return cells;
  }

  private void label(String[] cells, Bar bar) {
    int first = axis.cell(bar.from()) + 1;
    int end = first;
    while (end < axis.cell(bar.end()) && (cells[end].equals("=") || cells[end].equals("#"))) {
      end++;
    }
    // The last cell keeps its mark, unless the label needs it to be whole.
    String text = DisplayText.printable(bar.label());
    int room = end - first;
    boolean whole = DisplayText.width(text) <= room;
    if (whole || room >= 4) {
      String label = DisplayText.cut(text, whole ? room : room - 1);
      Arrays.fill(cells, first, first + DisplayText.width(label), "");
      cells[first - 1] += label;
    }
  }
}
