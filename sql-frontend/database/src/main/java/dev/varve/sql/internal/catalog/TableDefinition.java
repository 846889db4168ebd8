package dev.varve.sql.internal.catalog;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.varve.engine.internal.store.Table;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A stored table, plain or history. Its columns are a view of the storage's fields, so that the
 * past reads through today's columns.
 *
 * @param validity null unless the table has a period
 * @param trackedSince the first commit from which changes may be read, or {@link #UNTRACKED}
 */
public record TableDefinition(
    Table storage,
    List<TableColumn> columns,
    List<TableConstraint> constraints,
    @Nullable Validity validity,
    TableOptions options,
    TableRole role,
    long trackedSince,
    Retention retention,
    Lineage lineage,
    List<PolicyUse> policies)
    implements Definition {

  /** Later than every commit. */
  public static final long UNTRACKED = Long.MAX_VALUE;

  public TableDefinition {
    columns = List.copyOf(columns);
    constraints = List.copyOf(constraints);
    Set<String> names = new HashSet<>();
    for (TableColumn column : columns) {
      if (!names.add(column.name())) {
        throw INVALID_DEFINITION.error("Two columns are named %s.", column.name());
      }
    }
  }

  /** An untracked table without constraints, with a column for each field of the storage. */
  public static TableDefinition of(Table storage, List<Field> fields, long origin) {
    return new TableDefinition(
        storage,
        TableColumn.of(fields),
        List.of(),
        null,
        TableOptions.DEFAULT,
        TableRole.PLAIN,
        UNTRACKED,
        Retention.INHERITED,
        Lineage.from(origin),
        List.of());
  }

  @Override
  public ObjectKind kind() {
    return role.kind();
  }

  @Override
  public boolean isA(ObjectKind kind) {
    return kind == ObjectKind.TABLE || kind == kind();
  }

  @Override
  public List<Pin> pins() {
    return role.pins();
  }

  /** The clone still has this table's storage: the caller gives it its own. */
  @Override
  public TableDefinition cloned(Cloning cloning) {
    return withColumns(Lists.transform(columns, column -> cloned(column, cloning)))
        .withConstraints(Lists.transform(constraints, constraint -> cloned(constraint, cloning)))
        .withRole(role.cloned(cloning))
        .withPolicies(PolicyUse.cloned(policies, cloning))
        .withLineage(Lineage.from(lineage.origin()));
  }

  private static TableColumn cloned(TableColumn column, Cloning cloning) {
    if (column.defaultValue() instanceof ColumnDefault.NextValue next) {
      long sequence = cloning.idOf(next.sequence());
      return column.withDefault(new ColumnDefault.NextValue(sequence, next.text()));
    }
    return column.defaultValue() instanceof ColumnDefault.Identity identity
        ? column.withDefault(
            new ColumnDefault.Identity(
                cloning.counters().copyOf(identity.counter()), identity.ordered()))
        : column;
  }

  private static TableConstraint cloned(TableConstraint constraint, Cloning cloning) {
    return constraint instanceof TableConstraint.ForeignKey key
        ? new TableConstraint.ForeignKey(
            key.name(), key.fields(), cloning.idOf(key.table()), key.referenced())
        : constraint;
  }

  /** This definition with the columns and constraints that it had just after a commit. */
  public TableDefinition asOf(long commit) {
    return lineage
        .shapeAsOf(commit)
        .map(
            then ->
                withColumns(then.columns())
                    .withConstraints(then.constraints())
                    .withValidity(then.validity()))
        .orElse(this);
  }

  /** This definition, as what a commit makes of an earlier one that has been committed. */
  public TableDefinition succeeding(TableDefinition earlier, long commit, long oldestCommit) {
    boolean same =
        columns.equals(earlier.columns)
            && constraints.equals(earlier.constraints)
            && Objects.equals(validity, earlier.validity);
    if (same || lineage.shapeAsOf(commit - 1).isPresent()) {
      return this;
    }
    Lineage.Shape old =
        new Lineage.Shape(commit, earlier.columns, earlier.constraints, earlier.validity);
    return withLineage(lineage.after(old, oldestCommit));
  }

  /** The name and type of each column. */
  public List<Field> fields() {
    List<Field> fields = new ArrayList<>(columns.size());
    for (TableColumn column : columns) {
      fields.add(new Field(column.name(), column.type()));
    }
    return fields;
  }

  /** The columns that a write can fill: all but the virtual ones. */
  public List<TableColumn> storedColumns() {
    return columns.stream().filter(column -> !column.isVirtual()).toList();
  }

  /** The column to which a statement gives a value. */
  public TableColumn storedColumn(Name name) {
    TableColumn column = column(name);
    if (column.isVirtual()) {
      throw INVALID_QUERY
          .error("Column %s is virtual, so it cannot be given a value.", column.name())
          .at(name.position());
    }
    return column;
  }

  public Optional<TableColumn> findColumn(String name) {
    return columns.stream().filter(column -> column.name().equals(name)).findFirst();
  }

  /** The place among the columns of the one that a statement names. */
  public int indexOf(Name name) {
    return indexOf(name, Lists.transform(columns, TableColumn::name));
  }

  /** The place of a name among those of a table's columns. */
  public static int indexOf(Name name, List<String> names) {
    int index = names.indexOf(name.text());
    if (index >= 0) {
      return index;
    }
    throw UNKNOWN_COLUMN
        .error(
            "The table has no column %s.%s",
            name.text(), Suggestions.didYouMean(name.text(), names))
        .at(name.position());
  }

  /** The column that a statement names. */
  public TableColumn column(Name name) {
    return columns.get(indexOf(name));
  }

  /** The place among the columns of the one that a field of the storage holds, or -1. */
  public int indexOfField(int field) {
    return Iterables.indexOf(columns, column -> column.field() == field);
  }

  /** The names of the columns that the fields hold. */
  public List<String> namesOf(List<Integer> fields) {
    return fields.stream().map(field -> columns.get(indexOfField(field)).name()).toList();
  }

  public Optional<TableConstraint.Key> primaryKey() {
    for (TableConstraint constraint : constraints) {
      if (constraint instanceof TableConstraint.Key key && key.primary()) {
        return Optional.of(key);
      }
    }
    return Optional.empty();
  }

  /** The primary or unique key on exactly these fields, in any order. */
  public Optional<TableConstraint.Key> keyOn(List<Integer> fields) {
    for (TableConstraint constraint : constraints) {
      if (constraint instanceof TableConstraint.Key key && key.isOn(fields)) {
        return Optional.of(key);
      }
    }
    return Optional.empty();
  }

  /** Whether a row that an earlier definition of this table took might be refused now. */
  public boolean isStricterThan(TableDefinition earlier) {
    if (columns.equals(earlier.columns) && constraints.equals(earlier.constraints)) {
      return false;
    }
    for (TableColumn column : columns) {
      int index = earlier.indexOfField(column.field());
      TableColumn old = index < 0 ? null : earlier.columns.get(index);
      if (old == null
          ? column.notNull() && column.defaultValue() == null
          : (column.notNull() && !old.notNull())
              || column.type().precision() < old.type().precision()) {
        return true;
      }
    }
    return constraints.stream()
        .anyMatch(c -> c instanceof TableConstraint.Check && !earlier.constraints.contains(c));
  }

  public boolean isTracked() {
    return trackedSince != UNTRACKED;
  }

  public FieldMapping mapping() {
    return new FieldMapping(columns);
  }

  public TableDefinition withStorage(Table value) {
    return with(copy -> copy.storage = value);
  }

  public TableDefinition withColumns(List<TableColumn> value) {
    return with(copy -> copy.columns = value);
  }

  /** With this column in place of the one of its field, or after the others if there is none. */
  public TableDefinition withColumn(TableColumn column) {
    List<TableColumn> changed = new ArrayList<>(columns);
    int index = indexOfField(column.field());
    if (index < 0) {
      changed.add(column);
    } else {
      changed.set(index, column);
    }
    return withColumns(changed);
  }

  public TableDefinition withConstraints(List<TableConstraint> value) {
    return with(copy -> copy.constraints = value);
  }

  public TableDefinition withValidity(@Nullable Validity value) {
    return with(copy -> copy.validity = value);
  }

  public TableDefinition withOptions(TableOptions value) {
    return with(copy -> copy.options = value);
  }

  public TableDefinition withRole(TableRole value) {
    return with(copy -> copy.role = value);
  }

  public TableDefinition withTrackedSince(long value) {
    return with(copy -> copy.trackedSince = value);
  }

  public TableDefinition withRetention(Retention value) {
    return with(copy -> copy.retention = value);
  }

  public TableDefinition withPolicies(List<PolicyUse> value) {
    return with(copy -> copy.policies = value);
  }

  private TableDefinition withLineage(Lineage value) {
    return with(copy -> copy.lineage = value);
  }

  private TableDefinition with(Consumer<Copy> change) {
    Copy copy = new Copy();
    change.accept(copy);
    return copy.build();
  }

  /** This definition's components, to be changed. */
  private final class Copy {
    Table storage = storage();
    List<TableColumn> columns = columns();
    List<TableConstraint> constraints = constraints();
    @Nullable Validity validity = validity();
    TableOptions options = options();
    TableRole role = role();
    long trackedSince = trackedSince();
    Retention retention = retention();
    Lineage lineage = lineage();
    List<PolicyUse> policies = policies();

    TableDefinition build() {
      return new TableDefinition(
          storage,
          columns,
          constraints,
          validity,
          options,
          role,
          trackedSince,
          retention,
          lineage,
          policies);
    }
  }
}
