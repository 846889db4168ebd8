package dev.varve.testkit.internal.infer;

import com.google.common.collect.Lists;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.run.ColumnFinder;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import java.util.List;

/** Finds the fields that a description names, and gives each at most one role. */
final class FieldNames {
  private final List<SourceField> fields;
  private final List<ResultColumn> types;
  private final ColumnFinder finder;

  /** There must be a field. */
  FieldNames(List<SourceField> fields, Places places) {
    this.fields = fields;
    this.types = Lists.transform(fields, SourceField::type);
    this.finder =
        new ColumnFinder(fields.get(0).table(), new ResultTable(types, List.of()), places);
  }

  SourceField find(String place, String name) {
    return fields.get(types.indexOf(finder.find(place, name)));
  }

  SourceField claim(String place, String name) {
    return fields.get(types.indexOf(finder.claim(place, name)));
  }
}
