package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The words that every CREATE starts with, filled in as the grammar meets them. */
final class CreateHead {
  CreateMode mode = CreateMode.CREATE;
  Persistence persistence = Persistence.PERMANENT;
  @Nullable ObjectKind kind;
  @Nullable ObjectName name;

  void setKind(ObjectKind created, Position position) {
    boolean allowed =
        switch (created) {
          case TABLE -> true;
          case VIEW, STAGE, FILE_FORMAT, PROCEDURE, FUNCTION ->
              persistence != Persistence.TRANSIENT;
          case DATABASE, SCHEMA, DYNAMIC_TABLE -> persistence != Persistence.TEMPORARY;
          case STREAM,
              TASK,
              PIPE,
              SEQUENCE,
              SNAPSHOT,
              MATERIALIZED_VIEW,
              MASKING_POLICY,
              ROW_ACCESS_POLICY ->
              persistence == Persistence.PERMANENT;
        };
    if (!allowed) {
      throw ErrorCode.INVALID_DEFINITION
          .error(
              "A %s cannot be %s.",
              created.sql().toLowerCase(Locale.ROOT), persistence.name().toLowerCase(Locale.ROOT))
          .at(position);
    }
    kind = created;
  }

  void ifNotExists(Position position) {
    if (mode != CreateMode.CREATE) {
      throw ErrorCode.SYNTAX_ERROR
          .error("%s and IF NOT EXISTS exclude each other.", mode.name().replace('_', ' '))
          .at(position);
    }
    mode = CreateMode.IF_NOT_EXISTS;
  }
}
