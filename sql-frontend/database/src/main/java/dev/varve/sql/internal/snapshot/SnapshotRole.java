package dev.varve.sql.internal.snapshot;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;

import dev.varve.sql.internal.catalog.TableRole;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.statement.ObjectKind;

/**
 * Makes a table a snapshot. Until its first run the table has no columns, and counts as absent.
 *
 * @param query resolved in the snapshot's own schema
 */
record SnapshotRole(SnapshotOptions options, Fragment query, boolean hasRun) implements TableRole {
  @Override
  public ObjectKind kind() {
    return ObjectKind.SNAPSHOT;
  }

  @Override
  public void checkReadable(QualifiedName table) {
    if (!hasRun) {
      throw INVALID_STATE.error(
          "The snapshot %s has no table before its first run. RUN SNAPSHOT makes it.", table);
    }
  }

  @Override
  public void checkWritable(QualifiedName table) {
    checkReadable(table);
  }

  @Override
  public void checkAlterable(QualifiedName table, String column) {
    checkReadable(table);
  }

  @Override
  public void checkStreamable(QualifiedName table) {
    checkReadable(table);
  }
}
