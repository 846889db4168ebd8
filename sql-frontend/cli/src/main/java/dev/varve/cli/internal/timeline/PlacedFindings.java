package dev.varve.cli.internal.timeline;

import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.file.write.PrintedRows;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The findings of CHECK HISTORY, each with its place among a history's lanes. A finding names its
 * key only as text, so its period is matched too: the text {@code NULL} may be two different keys.
 */
final class PlacedFindings {
  private static final int PROBLEM = 0;
  private static final int KEY = 1;
  private static final int FROM = 2;
  private static final int TO = 3;
  private static final int DETAIL = 4;
  private static final int NO_ROW = -1;

  /** A lane, and a row within it or -1. A gap has the place of the row before it. */
  record Place(int lane, int row) {}

  record Placed(String problem, String detail, Place place) {}

  private record NamedKey(String text, boolean hasNull) {}

  private record NamedRow(NamedKey key, @Nullable LocalDateTime from, @Nullable LocalDateTime to) {}

  private record NamedEnd(NamedKey key, @Nullable LocalDateTime end) {}

  private final Map<NamedKey, Place> keys = new HashMap<>();
  private final Map<NamedRow, Place> rows = new HashMap<>();
  private final Map<NamedEnd, Place> ends = new HashMap<>();
  private final List<String> absentKeys = new ArrayList<>();
  private final List<Placed> all = new ArrayList<>();
  private final int laneCount;

  PlacedFindings(DrawnHistory history, List<int[]> lanes, PrintedRows findings) {
    laneCount = lanes.size();
    for (int lane = 0; lane < lanes.size(); lane++) {
      index(history, lane, lanes.get(lane));
    }
    for (int finding = 0; finding < findings.size(); finding++) {
      all.add(place(findings, finding));
    }
  }

  List<Placed> all() {
    return all;
  }

  /** The keys that only the source has. Their lanes follow those of the history. */
  List<String> absentKeys() {
    return absentKeys;
  }

  private void index(DrawnHistory history, int lane, int[] versions) {
    List<@Nullable String> parts = history.keyAsSqlText(versions[0]);
    String text =
        String.join(", ", parts.stream().map(p -> Objects.requireNonNullElse(p, "NULL")).toList());
    NamedKey key = new NamedKey(parts.size() == 1 ? text : "(" + text + ")", parts.contains(null));
    keys.put(key, new Place(lane, NO_ROW));
    for (int i = 0; i < versions.length; i++) {
      Place place = new Place(lane, i);
      rows.put(new NamedRow(key, history.start(versions[i]), history.end(versions[i])), place);
      ends.put(new NamedEnd(key, history.drawnEnd(versions[i])), place);
    }
  }

  private Placed place(PrintedRows findings, int finding) {
    String problem = requireNonNull(findings.text(finding, PROBLEM));
    NamedKey key =
        new NamedKey(requireNonNull(findings.text(finding, KEY)), problem.equals("NULL_KEY"));
    LocalDateTime from = Instants.at(findings, finding, FROM);
    Place place =
        switch (problem) {
          case "MISSING" -> null;
          case "GAP" -> ends.get(new NamedEnd(key, from));
          default -> rows.get(new NamedRow(key, from, Instants.at(findings, finding, TO)));
        };
    return new Placed(
        problem,
        requireNonNull(findings.text(finding, DETAIL)),
        place == null ? keys.computeIfAbsent(key, this::addAbsent) : place);
  }

  private Place addAbsent(NamedKey key) {
    absentKeys.add(key.text());
    return new Place(laneCount + absentKeys.size() - 1, NO_ROW);
  }
}
