package dev.varve.sql.internal.snapshot.audit;

import static java.util.Objects.requireNonNull;

import dev.varve.engine.PeriodCheck;
import dev.varve.engine.PeriodCheck.Finding;
import dev.varve.engine.PeriodCheck.Problem;
import dev.varve.engine.internal.snapshot.Key;
import dev.varve.sql.internal.snapshot.sheet.Periods;
import dev.varve.sql.internal.type.Formats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Groups a table's rows by key, sorts them by start, and gives them to a {@link PeriodCheck}. */
final class PeriodAudit {
  private final Periods periods;
  private final PeriodCheck<Object> check;
  private final Findings findings;

  PeriodAudit(Periods shown, boolean inclusive, Findings findings, Formats formats) {
    InclusiveEnds ends = inclusive ? new InclusiveEnds(shown, formats) : null;
    this.periods = ends == null ? shown : ends.exclusive();
    this.check =
        new PeriodCheck<>(
            periods.type()::compare,
            time -> periods.print(time, formats),
            ends == null ? UnaryOperator.identity() : ends::shown);
    this.findings = findings;
  }

  void run(List<Key> keys, boolean gapsAllowed) {
    Map<Object, List<Integer>> usable = new LinkedHashMap<>();
    for (int row = 0; row < keys.size(); row++) {
      Key key = keys.get(row);
      Optional<Finding<Object>> fault =
          check.alone(key.hasNull(), periods.starts().get(row), periods.ends().get(row));
      if (fault.isPresent()) {
        report(fault.get(), key, row);
      } else {
        usable.computeIfAbsent(key.parts(), parts -> new ArrayList<>()).add(row);
      }
    }
    for (List<Integer> rows : usable.values()) {
      rows.sort(Comparator.comparing(this::start, periods.type()::compare));
      Key key = keys.get(rows.get(0));
      PeriodCheck<Object>.Sweep sweep = check.sweep();
      for (int row : rows) {
        sweep
            .next(start(row), periods.ends().get(row))
            .filter(fault -> !gapsAllowed || fault.problem() != Problem.GAP)
            .ifPresent(fault -> report(fault, key, row));
      }
    }
  }

  /** A row is shown as it is stored, with its own spelling of an open end. */
  private void report(Finding<Object> fault, Key key, int row) {
    if (fault.problem() == Problem.GAP) {
      findings.add(fault.problem(), key, fault.from(), fault.to(), fault.detail());
    } else {
      findings.add(fault.problem(), key, row, fault.detail());
    }
  }

  private Object start(int row) {
    return requireNonNull(periods.starts().get(row));
  }
}
