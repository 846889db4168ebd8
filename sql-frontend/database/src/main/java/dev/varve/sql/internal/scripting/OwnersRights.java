package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.ACCESS_DENIED;

import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.session.Steps;
import dev.varve.sql.internal.syntax.statement.Control;
import dev.varve.sql.internal.syntax.statement.Inspection;
import dev.varve.sql.internal.syntax.statement.Staging;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A procedure with owner's rights works in its own schema, and stays out of the caller's session.
 */
final class OwnersRights {
  private static final ImmutableSet<String> LISTINGS_OF_THE_SESSION =
      ImmutableSet.of("VARIABLES", "LOCKS", "TRANSACTIONS");

  /** The database and schema that complete a session's names. */
  private record Place(String database, @Nullable String schema) {}

  private OwnersRights() {}

  /** Runs the body of a procedure that is stored in the schema. */
  static <T> T within(SchemaName home, Steps steps, Supplier<T> body) {
    Session session = steps.session();
    Place caller =
        steps.inspect(List.of(), context -> new Place(session.database(), session.schema()));
    try {
      session.moveTo(home.database(), home.schema());
      return session.variables().hiddenFrom(body);
    } finally {
      session.moveTo(caller.database(), caller.schema());
    }
  }

  /** Fails if the statement reads or changes the session. */
  static void check(Statement statement) {
    String words = forbidden(statement);
    if (words != null) {
      throw ACCESS_DENIED.error(
          "A procedure with owner's rights cannot run %s. Create it, and any procedure that calls"
              + " it, with EXECUTE AS CALLER.",
          words);
    }
  }

  private static @Nullable String forbidden(Statement statement) {
    if (statement instanceof Control.Use) {
      return "USE";
    } else if (statement instanceof Control.AlterSession) {
      return "ALTER SESSION";
    } else if (statement instanceof Control.SetVariables
        || statement instanceof Control.UnsetVariables) {
      return "SET or UNSET";
    } else if (statement instanceof Staging.ListFiles) {
      return "LIST";
    }
    return statement instanceof Inspection.Show show && isAboutTheCaller(show)
        ? "SHOW " + show.what()
        : null;
  }

  private static boolean isAboutTheCaller(Inspection.Show show) {
    Inspection.Scope scope = show.scope();
    return switch (show.what()) {
      case "PARAMETERS" -> scope == null || "SESSION".equals(scope.kind());
      case "GRANTS" -> scope == null;
      default -> LISTINGS_OF_THE_SESSION.contains(show.what());
    };
  }
}
