package dev.varve.testkit.internal.bench;

import static java.util.stream.Collectors.joining;

import dev.varve.testkit.internal.pipeline.Load;
import dev.varve.testkit.internal.pipeline.Places;
import dev.varve.testkit.internal.pipeline.Rig;
import dev.varve.testkit.internal.pipeline.SourceTable;
import dev.varve.testkit.internal.pipeline.Step;
import dev.varve.testkit.internal.pipeline.TargetSpec;
import dev.varve.testkit.internal.pipeline.TargetSpec.Validity;
import dev.varve.testkit.internal.pipeline.TargetTable;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A pipeline's rival: the same set-up and feed, with each batch going through APPLY CHANGES. */
final class Baseline {
  private static final String TABLE = "varve_bench_history";

  private Baseline() {}

  static Rig beside(Rig rig) {
    SourceTable original = rig.source();
    SourceTable source =
        new SourceTable(
            original.name(),
            Load.REPLACE,
            original.key(),
            original.attributes(),
            original.time(),
            original.deleted());
    TableName name = source.name();
    List<ResultColumn> columns = new ArrayList<>(source.key());
    columns.addAll(rig.target().judged());
    // The history's columns are numbered, so that none clashes with valid_from or valid_to.
    Map<String, String> aliases = new LinkedHashMap<>();
    columns.forEach(column -> aliases.put(name.sql(column), "c" + aliases.size()));
    boolean typeOne = rig.target().validity() == null;
    String apply =
        """
        APPLY CHANGES INTO %s FROM (SELECT %s, %s::TIMESTAMP_NTZ AS changed_at FROM %s)
        KEYS (%s) SEQUENCE BY changed_at STORED AS SCD TYPE %s
        """
            .formatted(
                TABLE,
                aliases.entrySet().stream()
                    .map(one -> one.getKey() + " AS " + one.getValue())
                    .collect(joining(", ")),
                source.time() == null ? "SYSDATE()" : name.sql(source.time()),
                name,
                aliases.values().stream().limit(source.key().size()).collect(joining(", ")),
                typeOne ? 1 : 2);
    TargetSpec target =
        new TargetSpec(
            TABLE,
            typeOne ? null : new Validity("valid_from", "valid_to", null, null),
            null,
            List.of(),
            source.attributes().stream()
                .filter(column -> !columns.contains(column))
                .map(name::sql)
                .toList(),
            aliases);
    return new Rig(
        rig.spec(),
        rig.suspensions(),
        Step.of(SqlScript.generated(List.of(apply))),
        source,
        new TargetTable(TableName.inVarve(TABLE), target, source, Places.NONE),
        rig.rules(),
        rig.start(),
        false);
  }
}
