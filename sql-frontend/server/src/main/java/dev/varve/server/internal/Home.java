package dev.varve.server.internal;

import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.Database;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.name.QualifiedName;

/**
 * The database and schema that a login named. A server starts empty while a profile assumes that
 * they exist, so they are created for the client, unless it begins by creating them itself.
 */
final class Home {
  private final Database database;
  private final ClientSession.Context login;
  private boolean prepared;

  Home(ClientSession session) {
    this.database = session.database();
    this.login = session.context();
  }

  /** Creates what is missing, before the first statement that might need it. */
  void prepareFor(SqlText statement) {
    if (prepared || statement.is(SqlText::createsDatabase)) {
      return;
    }
    create("DATABASE", QualifiedName.of(login.database()));
    if (statement.is(SqlText::createsSchema)) {
      return;
    }
    String schema = login.schema();
    if (schema != null && !schema.equals("INFORMATION_SCHEMA")) {
      create("SCHEMA", QualifiedName.of(login.database(), schema));
    }
    prepared = true;
  }

  /** Uses a session of its own, to leave the client's transaction and query ids alone. */
  private void create(String kind, QualifiedName name) {
    if (!database.catalog().hasContainer(name)) {
      try (ClientSession session = database.connect(FileAccess.NONE)) {
        session.execute("CREATE " + kind + " IF NOT EXISTS " + name);
      }
    }
  }
}
