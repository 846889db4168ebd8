package dev.varve.sql.internal.display;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One key's versions, to be drawn along an axis of time. They are kept in order of their start. */
public record Lane(String name, List<Bar> bars) {
  /** A version, which lasts for ever if it has no end. */
  public record Bar(LocalDateTime from, @Nullable LocalDateTime to, String label) {
    /** The end, or {@link LocalDateTime#MAX} for none. */
    public LocalDateTime end() {
      return to == null ? LocalDateTime.MAX : to;
    }

    /** Whether it ends no later than it starts. */
    public boolean isEmpty() {
      return !end().isAfter(from);
    }
  }

  /** A stretch between versions, or one with several. It ends as a {@link Bar#end} does. */
  public record Flaw(Kind kind, LocalDateTime from, LocalDateTime end) {
    /** What is the matter with the stretch. */
    public enum Kind {
      GAP,
      OVERLAP
    }
  }

  public Lane {
    bars = bars.stream().sorted(Comparator.comparing(Bar::from).thenComparing(Bar::end)).toList();
  }

  public List<Flaw> flaws() {
    List<Flaw> flaws = new ArrayList<>();
    LocalDateTime reach = null;
    for (Bar bar : bars) {
      if (bar.isEmpty()) {
        continue;
      }
      boolean reachesFurther = reach == null || bar.end().isAfter(reach);
      if (reach != null && bar.from.isAfter(reach)) {
        flaws.add(new Flaw(Flaw.Kind.GAP, reach, bar.from));
      } else if (reach != null && bar.from.isBefore(reach)) {
        flaws.add(new Flaw(Flaw.Kind.OVERLAP, bar.from, reachesFurther ? reach : bar.end()));
      }
      reach = reachesFurther ? bar.end() : reach;
    }
    return flaws;
  }
}
