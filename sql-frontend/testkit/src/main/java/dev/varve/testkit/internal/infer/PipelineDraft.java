package dev.varve.testkit.internal.infer;

import com.google.common.collect.SetMultimap;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * What is known of a pipeline before its target's conventions are: the roles of the sources'
 * fields, and which columns of the target depend on them.
 *
 * @param variants the sources under each load that they could have, the likeliest first
 * @param copies the columns that a description says must equal a field
 * @param isTraced whether the dependencies come from experiments, not from names
 */
record PipelineDraft(
    List<Sources> variants,
    TableName target,
    List<ResultColumn> columns,
    SetMultimap<ResultColumn, SourceField> dependencies,
    Map<ResultColumn, SourceField> copies,
    StatedColumns stated,
    Function<SourceField, List<Object>> known,
    Timetable timetable,
    boolean isTraced) {

  ResultTable table() {
    return new ResultTable(columns, List.of());
  }

  /** The column whose size a field's values must fit too. */
  ResultColumn counterpart(SourceField field) {
    return columns.stream()
        .filter(
            column ->
                field.equals(copies.get(column))
                    || (column.kind() == field.kind()
                        && dependencies.get(column).equals(Set.of(field))))
        .findFirst()
        .orElse(field.type());
  }
}
