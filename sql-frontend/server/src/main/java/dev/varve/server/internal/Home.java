package dev.varve.server.internal;

import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.session.Instance;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.session.client.FileAccess;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Statement;
import org.jspecify.annotations.Nullable;

/**
 * The database and schema that a login named. A server starts empty while a profile assumes that
 * they exist, so they are created for the client, unless it begins by creating them itself.
 */
final class Home {
  private final Instance instance;
  private final String database;
  private final @Nullable String schema;
  private boolean prepared;

  Home(Session session) {
    this.instance = session.instance();
    this.database = session.database();
    this.schema = session.schema();
  }

  /** Creates what is missing, before the first statement that might need it. */
  void prepareFor(String sql) {
    if (prepared) {
      return;
    }
    ObjectKind created = kindCreatedBy(sql);
    if (created == ObjectKind.DATABASE) {
      return;
    }
    create(ObjectKind.DATABASE, QualifiedName.of(database));
    if (created == ObjectKind.SCHEMA) {
      return;
    }
    if (schema != null && !schema.equals(SchemaName.INFORMATION_SCHEMA)) {
      create(ObjectKind.SCHEMA, QualifiedName.of(database, schema));
    }
    prepared = true;
  }

  /** Uses a session of its own, to leave the client's transaction and query ids alone. */
  private void create(ObjectKind kind, QualifiedName name) {
    if (instance.catalog().container(name).isEmpty()) {
      try (Session session = instance.openSession(FileAccess.NONE)) {
        session.execute("CREATE " + kind + " IF NOT EXISTS " + name);
      }
    }
  }

  private static @Nullable ObjectKind kindCreatedBy(String sql) {
    try {
      Statement statement = Parser.parse(sql);
      if (statement instanceof Ddl.CreateDatabase) {
        return ObjectKind.DATABASE;
      } else if (statement instanceof Ddl.CreateSchema) {
        return ObjectKind.SCHEMA;
      }
      return statement instanceof Ddl.Clone clone ? clone.kind() : null;
    } catch (SqlError reportedWhenRun) {
      return null;
    }
  }
}
