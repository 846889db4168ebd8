package dev.varve.testkit.internal.report;

import dev.varve.testkit.internal.description.Durations;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.TargetSpec.Validity;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.run.TargetTable.CurrentFlag;
import dev.varve.testkit.internal.run.TargetTable.Keeps;
import dev.varve.testkit.internal.run.TargetTable.Mark;
import dev.varve.testkit.internal.run.TargetTable.Periods;
import dev.varve.testkit.internal.run.TargetTable.PreviousValue;
import dev.varve.testkit.internal.run.TargetTable.SurrogateKey;
import dev.varve.testkit.internal.run.TargetTable.Tombstone;
import dev.varve.testkit.internal.run.TimeShift;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.ResultColumn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/** Says how a pipeline was understood, so that no verdict rests on a guess that is not printed. */
final class Reading {
  private Reading() {}

  static List<String> lines(Rig rig) {
    List<String> lines = new ArrayList<>();
    rig.sources().tables().forEach(source -> lines.add(source(source, rig)));
    lines.add(target(rig));
    lines.addAll(rig.notes());
    for (SourceTable source : rig.sources().tables()) {
      if (source.load() == Load.REPLACE && source.time() == null && !source.canDelete()) {
        lines.add(
            "a key that %s lacks is not deleted; if it is a full snapshot, say --load snapshot"
                .formatted(source.name()));
      }
    }
    List<String> unjudged = new ArrayList<>();
    for (SourceField field : rig.sources().attributes()) {
      if (!rig.checks().comparesWithRefresh()
          && rig.target().values().stream().noneMatch(shown -> shown.fields().contains(field))) {
        unjudged.add(field.label());
      }
    }
    unjudged.addAll(ResultColumn.labels(rig.target().unjudged()));
    if (!unjudged.isEmpty()) {
      lines.add("not judged: " + String.join(", ", new LinkedHashSet<>(unjudged)));
    }
    List<String> reserved =
        rig.rules().reservedKeys().stream()
            .filter(
                key ->
                    rig.anchor().stream().noneMatch(one -> rig.sources().entityOf(one).equals(key)))
            .sorted(CellText.ROW_ORDER)
            .map(CellText::shownTogether)
            .toList();
    if (!reserved.isEmpty() && rig.anchor().isEmpty()) {
      lines.add(
          "not judged, since the set-up made them: the rows of key " + CellText.shownFew(reserved));
    }
    return lines;
  }

  private static String source(SourceTable source, Rig rig) {
    List<String> parts = new ArrayList<>();
    parts.add("key " + together(SourceField.labels(source.key())));
    source
        .stamps()
        .forEach(
            (field, stamp) -> {
              if (stamp == SourceTable.Stamp.CREATION) {
                parts.add(field.label() + " for the time of a first change");
              } else if (stamp == SourceTable.Stamp.DIGEST) {
                parts.add(field.label() + " a hash of the attributes");
              } else if (stamp == SourceTable.Stamp.EVENT) {
                parts.add(field.label() + " the same as the time");
              } else if (stamp == SourceTable.Stamp.SUCCESSIVE_ARRIVAL) {
                parts.add(field.label() + " later for each row that arrives");
              } else if (stamp == SourceTable.Stamp.BATCH) {
                parts.add(field.label() + " for the batch");
              }
            });
    parts.add(
        1,
        source.time() == null
            ? "changes happen as they are loaded"
            : "time " + source.time().label());
    SourceTable.Marker marker = source.marker();
    if (marker != null && marker.deletion() != null) {
      String label = marker.field().label();
      parts.add(
          "deleted when "
              + (marker.field().kind().isInstant()
                  ? label + " is set"
                  : marker.deletion().equals(true)
                      ? label
                      : label + " = " + marker.field().kind().literal(marker.deletion())));
    } else if (source.isLogOfDeletions()) {
      parts.add("each row is a deletion");
    } else if (source.deletesRows()) {
      parts.add("deleted when missing");
    }
    parts.add(load(source.load()));
    Duration lateness = rig.rules().times().maxLateness();
    if (lateness != null) {
      parts.add("at most " + Durations.print(lateness) + " late");
    }
    return "source " + source.name() + ": " + String.join(", ", parts);
  }

  private static String load(Load load) {
    return switch (load) {
      case APPEND -> "each batch is appended";
      case REPLACE -> "holds one batch at a time";
      case UPSERT -> "holds the current rows";
      case SNAPSHOT -> "holds a full snapshot";
      case DATED_SNAPSHOT -> "holds one dated snapshot";
      case DATED_SNAPSHOTS -> "dated snapshots are appended";
    };
  }

  private static String target(Rig rig) {
    TargetTable target = rig.target();
    List<String> parts = new ArrayList<>();
    Periods periods = target.periods();
    if (rig.checks().comparesWithRefresh()) {
      parts.add("no history, so it must hold what a full refresh gives");
    } else if (target.versionFlag().isPresent()) {
      parts.add("type 2 with no periods");
    } else if (periods == null) {
      parts.add(target.values().isEmpty() ? "one row for each key" : "type 1");
    } else {
      addPeriods(periods, rig, parts);
    }
    Tombstone tombstone = target.tombstone();
    if (tombstone != null) {
      parts.add(
          "a deletion leaves a row with "
              + tombstone.column().label()
              + (tombstone.value() == null ? " set" : " = " + CellText.shown(tombstone.value())));
    }
    target.marks().forEach(mark -> parts.add(mark(mark)));
    addKept(target, Keeps.LATEST, " overwritten in all versions", parts);
    addKept(target, Keeps.LAST_IN_VERSION, " overwritten in the current version", parts);
    return "target " + target.name() + ": " + String.join(", ", parts);
  }

  private static void addPeriods(Periods periods, Rig rig, List<String> parts) {
    Validity validity = periods.validity();
    boolean closed = !validity.endsBefore().isZero();
    parts.add(
        validity.to() == null
            ? "type 2 from " + validity.from() + " with no end column"
            : "type 2 on [" + validity.from() + ", " + validity.to() + (closed ? "]" : ")"));
    if (closed) {
      parts.add("ends " + Durations.print(validity.endsBefore()) + " before the next start");
    }
    if (rig.usesLoadTime() && validity.loadTime()) {
      parts.add("in load time");
    }
    if (validity.daily()) {
      parts.add("by the day");
    }
    if (periods.toUtc().days() != 0) {
      parts.add(
          "from the day "
              + (periods.toUtc().days() < 0 ? "after" : "before")
              + " the load, but shown by the day of the load");
    } else if (!periods.toUtc().equals(TimeShift.NONE)) {
      parts.add("in another zone than the source's times");
    }
    if (validity.firstStart() != null) {
      parts.add("first version from " + CellText.shown(validity.firstStart()));
    }
    if (validity.openEnd() != null) {
      parts.add("open end " + CellText.shown(validity.openEnd()));
    }
  }

  private static String mark(Mark mark) {
    String label = mark.column().label();
    if (mark instanceof CurrentFlag flag) {
      return flag.open().equals(true)
              || (flag.closed() instanceof Boolean && !(flag.open() instanceof Boolean))
          ? label + " on open rows"
          : label + " " + CellText.shown(flag.open()) + " or " + CellText.shown(flag.closed());
    } else if (mark instanceof PreviousValue previous) {
      return label + " the previous " + previous.of().label();
    }
    return (mark instanceof SurrogateKey ? "surrogate key " : "version number ") + label;
  }

  private static void addKept(TargetTable target, Keeps keeps, String how, List<String> parts) {
    List<String> labels =
        target.values().stream()
            .filter(one -> one.keeps() == keeps)
            .map(one -> one.column().label())
            .toList();
    if (!labels.isEmpty()) {
      parts.add(together(labels) + how);
    }
  }

  private static String together(List<String> labels) {
    return labels.size() == 1 ? labels.get(0) : "(" + String.join(", ", labels) + ")";
  }
}
