package dev.varve.sql.internal.statement.copy;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.type.Value;
import java.nio.file.Path;

/** A file that SQL names, and that the session may use. Messages call it as the SQL does. */
record Location(String name, Path path) {
  static Location of(Value argument, StatementContext context) {
    if (!(argument.cell() instanceof String name) || name.isEmpty()) {
      throw INVALID_ARGUMENT.error("A file is named by its path as text, not by %s.", argument);
    }
    if (name.matches("(?s)@.*|\\w{2,}://.*")) {
      throw NOT_SUPPORTED.error(
          "'%s' is not the path of a local file. A stage or a cloud URL must be written in the COPY itself, and other URLs are not supported.",
          name);
    }
    return new Location(name, context.session().files().resolve(name));
  }

  /** The file to read, which stops being read when the statement is cancelled. */
  InputFile input(StatementContext context) {
    return InputFile.of(name, path).observedBy(bytes -> context.environment().checkInterrupted());
  }
}
