package dev.varve.calcite;

import com.google.common.collect.ImmutableMultimap;
import com.google.common.collect.Multimap;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.session.Instance;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.Field;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.calcite.schema.Function;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;

/** The relations of one schema, as the catalog has them whenever Calcite asks. */
final class VarveSchema extends AbstractSchema {
  private static final Set<ObjectKind> READABLE =
      EnumSet.of(
          ObjectKind.TABLE,
          ObjectKind.VIEW,
          ObjectKind.DYNAMIC_TABLE,
          ObjectKind.SNAPSHOT,
          ObjectKind.STREAM);

  private final Instance instance;
  private final SchemaName schema;

  VarveSchema(Instance instance, SchemaName schema) {
    this.instance = instance;
    this.schema = schema;
  }

  @Override
  public boolean isMutable() {
    return false;
  }

  @Override
  protected Map<String, Table> getTableMap() {
    Map<String, Table> tables = new TreeMap<>();
    for (SchemaObject<?> object : instance.catalog().objects()) {
      if (object.schema().equals(schema)
          && object.session() == SchemaObject.SHARED
          && READABLE.contains(object.kind())) {
        tables.put(
            object.name().last(),
            new VarveTable(instance, object.name().toString(), List.of(), declared(object)));
      }
    }
    return tables;
  }

  @Override
  protected Multimap<String, Function> getFunctionMultimap() {
    return ImmutableMultimap.of("CHANGES", new ChangesMacro(instance, schema));
  }

  /** What is known of the columns of a view that is broken, or of a stream that is stale. */
  private static List<Field> declared(SchemaObject<?> object) {
    return object.definition() instanceof ViewDefinition view
        ? view.fields()
        : object.kind() == ObjectKind.STREAM ? TableChanges.METADATA : List.of();
  }
}
