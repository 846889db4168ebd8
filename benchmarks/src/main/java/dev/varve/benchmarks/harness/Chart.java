package dev.varve.benchmarks.harness;

import com.google.common.xml.XmlEscapers;
import com.google.errorprone.annotations.FormatMethod;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/**
 * Draws ratios as an SVG image: bars that start at 1x on a logarithmic scale, so that a loss looks
 * as large as a win of the same factor.
 */
public final class Chart {
  private static final int WIDTH = 960;
  private static final int TOP = 64;
  private static final int ROW = 18;
  private static final int BAR = 12;
  private static final int NAME_X = 12;
  private static final int PEER_X = 330;
  private static final int RATIO_END_X = 500;
  private static final int LEFT = 520;
  private static final int RIGHT = WIDTH - 24;

  private static final String INK = "#1f2328";
  private static final String GRID = "#d0d7de";
  private static final String STRIPE = "#f6f8fa";
  private static final String WIN = "#2f6fb3";
  private static final String LOSS = "#d9822b";

  private final StringBuilder svg = new StringBuilder();

  /** The ends of the scale, as powers of ten. */
  private final int lowest;

  private final int highest;

  private Chart(List<Measurement> verdicts) {
    var powers = verdicts.stream().mapToDouble(one -> Math.log10(one.ratio())).summaryStatistics();
    lowest = (int) Math.floor(Math.min(powers.getMin(), -1));
    highest = (int) Math.ceil(Math.max(powers.getMax(), 1));
  }

  public static String svgOf(List<Measurement> verdicts) {
    return new Chart(verdicts).draw(verdicts);
  }

  private String draw(List<Measurement> verdicts) {
    int height = TOP + verdicts.size() * ROW + BAR;
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif'"
            + " font-size='12' fill='%s'>",
        WIDTH, height, INK);
    box(0, 0, WIDTH, height, "white");
    text(NAME_X, 22, "start", "The peer's cost divided by Varve's. A black tick marks a goal.");
    for (int row = 0; row < verdicts.size(); row += 2) {
      box(0, TOP + row * ROW, WIDTH, ROW, STRIPE);
    }
    text(NAME_X, TOP - 8, "start", "Workload");
    text(PEER_X, TOP - 8, "start", "Peer");
    for (int power = lowest; power <= highest; power++) {
      double ratio = Math.pow(10, power);
      box(x(ratio), TOP, 1, verdicts.size() * ROW, GRID);
      text(
          x(ratio),
          TOP - 8,
          "middle",
          BigDecimal.ONE.scaleByPowerOfTen(power).toPlainString() + "x");
    }
    for (int row = 0; row < verdicts.size(); row++) {
      drawRow(verdicts.get(row), TOP + row * ROW);
    }
    add("</svg>");
    return svg.toString();
  }

  private void drawRow(Measurement verdict, int top) {
    Matchup comparison = verdict.comparison();
    double ratio = verdict.ratio();
    int baseline = top + BAR + 1;
    text(NAME_X, baseline, "start", comparison.name());
    text(PEER_X, baseline, "start", comparison.peer());
    text(RATIO_END_X, baseline, "end", RatioTable.times(ratio));
    int start = x(Math.min(ratio, 1));
    box(start, top + (ROW - BAR) / 2, x(Math.max(ratio, 1)) - start, BAR, ratio < 1 ? LOSS : WIN);
    if (comparison.minRatio() > 0) {
      box(x(comparison.minRatio()) - 1, top + 1, 2, ROW - 2, INK);
    }
  }

  private int x(double ratio) {
    return LEFT + (int) ((Math.log10(ratio) - lowest) / (highest - lowest) * (RIGHT - LEFT));
  }

  private void box(int x, int y, int width, int height, String colour) {
    add("<rect x='%d' y='%d' width='%d' height='%d' fill='%s'/>", x, y, width, height, colour);
  }

  private void text(int x, int y, String anchor, String words) {
    String escaped = XmlEscapers.xmlContentEscaper().escape(words);
    add("<text x='%d' y='%d' text-anchor='%s'>%s</text>", x, y, anchor, escaped);
  }

  @FormatMethod
  private void add(String element, Object... values) {
    svg.append(String.format(Locale.ROOT, element, values)).append('\n');
  }
}
