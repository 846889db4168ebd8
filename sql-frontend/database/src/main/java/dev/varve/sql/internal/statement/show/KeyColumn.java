package dev.varve.sql.internal.statement.show;

import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.catalog.TableDefinition;
import java.util.ArrayList;
import java.util.List;

/**
 * One column of a primary, unique or foreign key, in a listing.
 *
 * @param index its place in the key, counted from 0
 */
record KeyColumn(SchemaObject<TableDefinition> table, TableConstraint key, int index) {
  /** The columns of every key of the objects that are tables. */
  static List<KeyColumn> of(List<SchemaObject<?>> objects, Catalog catalog) {
    List<KeyColumn> columns = new ArrayList<>();
    for (SchemaObject<?> object : objects) {
      if (object.definition() instanceof TableDefinition table) {
        for (TableConstraint key : catalog.constraints(table)) {
          for (int index = 0; index < key.fields().size(); index++) {
            columns.add(new KeyColumn(object.with(table), key, index));
          }
        }
      }
    }
    return columns;
  }

  String name() {
    return table.definition().namesOf(key.fields()).get(index);
  }

  boolean isPrimary() {
    return key instanceof TableConstraint.Key own && own.primary();
  }

  boolean isUnique() {
    return key instanceof TableConstraint.Key own && !own.primary();
  }

  boolean isForeign() {
    return key instanceof TableConstraint.ForeignKey;
  }

  /** For a column of a foreign key, the column that it refers to. */
  KeyColumn referenced(Catalog catalog) {
    TableConstraint.ForeignKey foreign = (TableConstraint.ForeignKey) key;
    TableConstraint.Key parent = catalog.referencedKey(foreign).orElseThrow();
    return new KeyColumn(
        catalog.object(foreign.table(), TableDefinition.class).orElseThrow(),
        parent,
        parent.fields().indexOf(foreign.referenced().get(index)));
  }
}
