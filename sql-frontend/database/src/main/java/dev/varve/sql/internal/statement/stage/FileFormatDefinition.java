package dev.varve.sql.internal.statement.stage;

import dev.varve.sql.internal.catalog.Definition;
import dev.varve.sql.internal.file.staged.StagedFormat;
import dev.varve.sql.internal.syntax.statement.ObjectKind;

/** A named file format. */
record FileFormatDefinition(StagedFormat format) implements Definition {
  @Override
  public ObjectKind kind() {
    return ObjectKind.FILE_FORMAT;
  }
}
