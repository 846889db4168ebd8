package dev.varve.testkit.internal.judge;

import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.run.PipelineRun.Round;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;

/** A batch, and the time from its delivery to the end of the last run for it. */
public record LoadWindow(List<Change> changes, LocalDateTime start, LocalDateTime end) {
  public static List<LoadWindow> of(List<Round> rounds) {
    List<LoadWindow> windows = new ArrayList<>();
    for (Round round : rounds) {
      if (round.changes().isEmpty()) {
        LoadWindow last = windows.remove(windows.size() - 1);
        windows.add(new LoadWindow(last.changes, last.start, round.end()));
      } else {
        windows.add(new LoadWindow(round.changes(), round.start(), round.end()));
      }
    }
    return windows;
  }

  boolean contains(LocalDateTime time) {
    return !time.isBefore(start) && !time.isAfter(end);
  }
}
