package dev.varve.calcite;

import dev.varve.sql.internal.api.Database;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.name.QualifiedName;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaFactory;
import org.apache.calcite.schema.SchemaPlus;

/**
 * Shows one schema of a named Varve database to Calcite: its tables, views and streams, and the
 * table function {@code CHANGES(table, since [, until])}.
 *
 * <p>The operand {@code database} is the NAME of {@code jdbc:varve:mem:NAME}, which must have been
 * opened in this JVM. The operand {@code namespace} chooses a schema other than {@code
 * VARVE.PUBLIC}.
 */
public final class VarveSchemaFactory implements SchemaFactory {
  /** Calcite itself adds the last three. */
  private static final Set<String> OPERANDS =
      Set.of("database", "namespace", "baseDirectory", "modelUri", "tables");

  /** For Calcite, which creates the factory by its class name. */
  public VarveSchemaFactory() {}

  @Override
  public Schema create(SchemaPlus parent, String name, Map<String, Object> operands) {
    for (String operand : operands.keySet()) {
      if (!OPERANDS.contains(operand)) {
        throw ErrorCode.INVALID_OPTION.error(
            "A Varve schema takes the operands database and namespace, not %s.", operand);
      }
    }
    Object databaseName = operands.get("database");
    if (databaseName == null) {
      throw ErrorCode.INVALID_OPTION.error(
          "A Varve schema needs the operand database: the NAME of jdbc:varve:mem:NAME.");
    }
    Database database = Database.existing(databaseName.toString());
    QualifiedName namespace =
        SqlText.parseName(operands.getOrDefault("namespace", Database.DEFAULT_SCHEMA).toString());
    if (namespace.parts().size() != 2) {
      throw ErrorCode.INVALID_OPTION.error(
          "namespace is a database and a schema, such as VARVE.PUBLIC, not %s.", namespace);
    }
    database.catalog().requireContainer(namespace);
    return new VarveSchema(database, namespace);
  }
}
