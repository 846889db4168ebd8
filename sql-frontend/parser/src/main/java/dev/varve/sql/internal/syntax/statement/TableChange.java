package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of ALTER TABLE. */
public sealed interface TableChange {
  /** ADD COLUMN. Keys and checks written on the column follow as {@link AddConstraint}. */
  record AddColumn(ColumnDefinition column, boolean ifNotExists) implements TableChange {}

  /** DROP COLUMN. */
  record DropColumn(Name column, boolean ifExists) implements TableChange {}

  /** RENAME COLUMN. */
  record RenameColumn(Name column, Name newName) implements TableChange {}

  /** {@code ALTER COLUMN column [SET DATA] TYPE type}. */
  record SetType(Name column, TypeName type) implements TableChange {}

  /** SET NOT NULL, or DROP NOT NULL. */
  record SetNotNull(Name column, boolean notNull) implements TableChange {}

  /** SET DEFAULT, or with no value DROP DEFAULT. */
  record SetDefault(Name column, @Nullable Fragment value) implements TableChange {}

  /** COMMENT, also from COMMENT ON COLUMN, or with no text UNSET COMMENT. */
  record SetComment(Name column, @Nullable String comment) implements TableChange {}

  /** ADD of a constraint. */
  record AddConstraint(Constraint constraint) implements TableChange {}

  /** {@code DROP CONSTRAINT name}. */
  record DropConstraint(Name name) implements TableChange {}

  /** {@code RENAME CONSTRAINT name TO newName}. */
  record RenameConstraint(Name name, Name newName) implements TableChange {}

  /** DROP PRIMARY KEY. */
  record DropPrimaryKey(Position position) implements TableChange {}

  /** {@code DROP UNIQUE (columns)}. */
  record DropUnique(List<Name> columns) implements TableChange {}

  /** {@code DROP FOREIGN KEY (columns)}. */
  record DropForeignKey(List<Name> columns) implements TableChange {}

  /** {@code ALTER CONSTRAINT name RELY | NORELY}, or with no name {@code ALTER PRIMARY KEY}. */
  record SetRely(@Nullable Name constraint, boolean rely, Position position)
      implements TableChange {}

  /**
   * SET MASKING POLICY or ADD ROW ACCESS POLICY, or the same in a CREATE.
   *
   * @param columns the policy's arguments. The first of a masking policy is the one that it masks
   * @param force whether it may take the place of another
   */
  record SetPolicy(ObjectKind kind, ObjectName policy, List<Name> columns, boolean force)
      implements TableChange {}

  /** UNSET MASKING POLICY. */
  record UnsetMask(Name column) implements TableChange {}

  /** DROP ROW ACCESS POLICY, or with no name DROP ALL ROW ACCESS POLICIES. */
  record DropRowPolicy(@Nullable ObjectName policy) implements TableChange {}
}
