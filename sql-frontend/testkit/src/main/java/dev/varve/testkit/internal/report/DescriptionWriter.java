package dev.varve.testkit.internal.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.display.DisplayText;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.description.Doubt;
import dev.varve.testkit.internal.description.Durations;
import dev.varve.testkit.internal.description.PipelineSpec;
import dev.varve.testkit.internal.description.SourceSpec;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.description.TargetSpec.Validity;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.run.TargetTable.CurrentFlag;
import dev.varve.testkit.internal.run.TargetTable.Keeps;
import dev.varve.testkit.internal.run.TargetTable.Mark;
import dev.varve.testkit.internal.run.TargetTable.Shown;
import dev.varve.testkit.internal.run.TargetTable.Tombstone;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;

/** Writes down how a pipeline was understood, as a pipeline file that gives the same verdict. */
public final class DescriptionWriter {
  private final PipelineSpec spec;
  private final Rig rig;
  private final TargetTable target;

  private DescriptionWriter(PipelineSpec spec, Rig rig) {
    this.spec = spec;
    this.rig = rig;
    this.target = rig.target();
  }

  public static String yaml(PipelineSpec spec, Rig rig) {
    String comments =
        Reading.lines(rig).stream()
            .map(line -> "# " + DisplayText.printable(line) + "\n")
            .collect(joining());
    DumpSettings settings =
        DumpSettings.builder().setDefaultFlowStyle(FlowStyle.AUTO).setSplitLines(false).build();
    return comments + new Dump(settings).dumpToString(new DescriptionWriter(spec, rig).document());
  }

  private Map<String, Object> document() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("setup", script(spec.setup()));
    Optional.ofNullable(spec.step())
        .flatMap(Step::script)
        .ifPresent(step -> fields.put("step", script(step)));
    List<Map<String, Object>> sources = rig.sources().tables().stream().map(this::source).toList();
    fields.put("source", sources.size() == 1 ? sources.get(0) : sources);
    fields.put("target", target());
    fields.put("inputs", rig.rules().inputs().stream().map(Input::toString).toList());
    // The fields above state each guess, which would settle the doubts about it.
    put(fields, "doubts", rig.doubts().stream().map(Doubt::sentence).toList());
    return fields;
  }

  /** The files of a script, wherever the description is saved, or else its text. */
  private static Object script(SqlScript script) {
    return script.isFromFiles()
        ? script.parts().stream()
            .map(part -> Path.of(part.file()).toAbsolutePath().normalize().toString())
            .distinct()
            .toList()
        : SqlText.of(script.text()).withoutSecrets() + ";\n";
  }

  private Map<String, Object> source(SourceTable source) {
    SourceSpec said =
        spec.sources()
            .get(Math.min(rig.sources().tables().indexOf(source), spec.sources().size() - 1));
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("table", source.name().toString());
    fields.put("key", SourceField.labels(source.key()));
    put(fields, "time", source.time() == null ? null : source.time().label());
    SourceTable.Marker marker = source.marker();
    put(
        fields,
        "deleted",
        marker == null || marker.deletion() == null ? null : marker.field().label());
    put(fields, "deleted", source.isLogOfDeletions() ? true : null);
    if (!source.load().isFeed() && !source.canDelete()) {
      fields.put("deleted", false);
    }
    fields.put("load", source.load().toString());
    put(
        fields,
        "max_lateness",
        said.maxLateness() == null ? null : Durations.print(said.maxLateness()));
    put(fields, "values", said.values());
    return fields;
  }

  private Map<String, Object> target() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("table", target.name().toString());
    TargetTable.Periods periods = target.periods();
    // No field states a start on another day than the load, so such periods are left to be read.
    if (periods != null && periods.toUtc().days() == 0) {
      addPeriods(periods.validity(), fields);
    } else if (periods == null && !target.closesRows()) {
      fields.put("type", 1);
    }
    Tombstone tombstone = target.tombstone();
    if (tombstone != null && Boolean.TRUE.equals(Kind.BOOLEAN.cellIfAny(tombstone.value()))) {
      fields.put("deleted", tombstone.column().label());
    }
    addColumns(fields);
    return fields;
  }

  private void addPeriods(Validity validity, Map<String, Object> fields) {
    fields.put("valid_from", validity.from());
    fields.put("valid_to", requireNonNullElse(validity.to(), "none"));
    put(fields, "open_end", validity.openEnd() == null ? null : CellText.shown(validity.openEnd()));
    put(
        fields,
        "ends_before",
        validity.endsBefore().isZero() ? null : Durations.print(validity.endsBefore()));
    put(
        fields,
        "first_start",
        validity.firstStart() == null ? null : CellText.shown(validity.firstStart()));
    put(fields, "grain", validity.daily() ? "day" : null);
    put(fields, "time", validity.loadTime() ? "load" : null);
    for (Mark mark : target.marks()) {
      if (mark instanceof CurrentFlag flag
          && Boolean.TRUE.equals(Kind.BOOLEAN.cellIfAny(flag.open()))
          && flag.closed() != null) {
        fields.putIfAbsent("is_current", flag.column().label());
      }
    }
    if (target.values().stream().anyMatch(one -> one.keeps() != Keeps.HISTORY)) {
      put(
          fields,
          "track",
          keeping(Keeps.HISTORY)
              .flatMap(one -> one.fields().stream())
              .map(SourceField::label)
              .distinct()
              .toList());
    }
    put(fields, "overwrite", keeping(Keeps.LATEST).map(one -> one.column().label()).toList());
  }

  private void addColumns(Map<String, Object> fields) {
    Map<String, String> renamed = new LinkedHashMap<>();
    Set<String> copies = new HashSet<>();
    for (Shown shown : Iterables.concat(target.key(), target.values())) {
      String field = shown.fields().get(0).label();
      if (shown.isCopy() && field.equals(shown.column().label())) {
        copies.add(field);
      } else if (shown.isCopy() && !rig.sources().isSeveral()) {
        renamed.putIfAbsent(field, shown.column().label());
      }
    }
    renamed.keySet().removeAll(copies);
    Set<String> names = new HashSet<>();
    rig.sources().tables().forEach(table -> names.addAll(SourceField.labels(table.fields())));
    Stream<ResultColumn> altered =
        Streams.concat(
            Stream.concat(target.key().stream(), target.values().stream())
                .filter(one -> !one.isCopy())
                .map(Shown::column),
            target.columns().stream()
                .filter(one -> names.contains(one.label()) && !copies.contains(one.label())));
    put(fields, "columns", renamed);
    put(fields, "derived", altered.map(ResultColumn::label).distinct().toList());
    put(fields, "ignore", spec.target().ignore());
  }

  private Stream<Shown> keeping(Keeps keeps) {
    return target.values().stream().filter(one -> one.keeps() == keeps);
  }

  private static void put(Map<String, Object> fields, String name, @Nullable Object value) {
    if (value != null && !value.equals(List.of()) && !value.equals(Map.of())) {
      fields.put(name, value);
    }
  }
}
