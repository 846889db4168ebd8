package dev.varve.testkit.internal.bench;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.description.TargetSpec.Validity;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.run.TargetTable.Periods;
import dev.varve.testkit.internal.run.TargetTable.Shown;
import dev.varve.testkit.internal.run.TimeShift;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A pipeline's rival: the same feed, with each batch going through APPLY CHANGES. */
final class Baseline {
  private static final TableName FEED = TableName.inVarve("feed");
  private static final TableName HISTORY = TableName.inVarve("history");

  private Baseline() {}

  /** Its columns are numbered, so that none clashes with valid_from or valid_to. */
  static Rig beside(Rig rig) {
    List<SourceField> fields = new ArrayList<>();
    for (SourceField field : Iterables.concat(rig.sources().key(), rig.sources().attributes())) {
      fields.add(SourceField.of(FEED, renamed(field.type(), "C" + fields.size())));
    }
    int keySize = rig.sources().key().size();
    List<SourceField> key = fields.subList(0, keySize);
    List<SourceField> attributes = fields.subList(keySize, fields.size());
    ResultColumn time = new ResultColumn("CHANGED_AT", Kind.TIMESTAMP, "TIMESTAMP", 0, 9);
    boolean typeOne = rig.target().periods() == null;
    String create =
        fields.stream()
            .map(field -> field.label() + " " + declaration(field.type()))
            .collect(joining(", ", "CREATE TABLE feed (", ", changed_at TIMESTAMP_NTZ)"));
    String apply =
        "APPLY CHANGES INTO history FROM feed KEYS (%s) SEQUENCE BY changed_at COLUMNS * EXCEPT (changed_at) STORED AS SCD TYPE %s"
            .formatted(String.join(", ", SourceField.labels(key)), typeOne ? 1 : 2);
    SqlScript setup = SqlScript.generated(List.of(create));
    ScratchDatabase template = ScratchDatabase.open(null);
    template.prepare(setup);
    Periods periods =
        new Periods(
            Validity.halfOpen("valid_from", "valid_to"),
            renamed(time, "VALID_FROM"),
            renamed(time, "VALID_TO"),
            TimeShift.NONE);
    return new Rig(
        PipelineJob.of(
            setup,
            Step.of(SqlScript.generated(List.of(apply))),
            template::fork,
            template.now(),
            true),
        Sources.of(
            new SourceTable(
                FEED,
                Load.REPLACE,
                key,
                attributes,
                SourceField.of(FEED, time),
                null,
                false,
                Map.of())),
        new TargetTable(
            HISTORY,
            copies(key),
            copies(attributes),
            typeOne ? null : periods,
            null,
            List.of(),
            List.of()),
        rig.rules(),
        List.of(),
        Set.of(),
        rig.places(),
        List.of());
  }

  private static String declaration(ResultColumn column) {
    return switch (column.kind()) {
      case NUMBER -> "NUMBER(38, " + column.scale() + ")";
      case ZONED_TIMESTAMP -> "TIMESTAMP_TZ";
      case JSON -> column.typeName();
      default -> column.kind().name();
    };
  }

  private static ResultColumn renamed(ResultColumn column, String name) {
    return new ResultColumn(
        name, column.kind(), column.typeName(), column.precision(), column.scale());
  }

  private static List<Shown> copies(List<SourceField> fields) {
    return fields.stream().map(field -> Shown.copy(field.column(), field)).toList();
  }
}
