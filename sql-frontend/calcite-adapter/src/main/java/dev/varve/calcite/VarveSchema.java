package dev.varve.calcite;

import com.google.common.collect.ImmutableMultimap;
import com.google.common.collect.Multimap;
import dev.varve.sql.internal.api.Database;
import dev.varve.sql.internal.api.ListedObject;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.schema.Function;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;

/** The relations of one schema, as the catalog has them whenever Calcite asks. */
final class VarveSchema extends AbstractSchema {
  private final Database database;
  private final QualifiedName schema;

  VarveSchema(Database database, QualifiedName schema) {
    this.database = database;
    this.schema = schema;
  }

  @Override
  public boolean isMutable() {
    return false;
  }

  @Override
  protected Map<String, Table> getTableMap() {
    Map<String, Table> tables = new TreeMap<>();
    for (ListedObject object : database.catalog().objects(this::holds)) {
      if (object.kind() != ListedObject.Kind.PROCEDURE) {
        tables.put(
            object.name().last(),
            new VarveTable(database, object.name().toString(), List.of(), declared(object)));
      }
    }
    return tables;
  }

  @Override
  protected Multimap<String, Function> getFunctionMultimap() {
    return ImmutableMultimap.of("CHANGES", new ChangesMacro(database, schema));
  }

  /** What is known of the columns of a view that is broken, or of a stream that is stale. */
  private static List<Field> declared(ListedObject object) {
    return object.kind() == ListedObject.Kind.TABLE
        ? List.of()
        : object.columns().stream().map(one -> new Field(one.name(), one.type())).toList();
  }

  private boolean holds(QualifiedName object) {
    return object.parts().subList(0, 2).equals(schema.parts());
  }
}
