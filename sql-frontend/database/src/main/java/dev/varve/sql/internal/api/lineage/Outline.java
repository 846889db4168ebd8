package dev.varve.sql.internal.api.lineage;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.OptionValue;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.TableFunction;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.query.Variable;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.MergeClause;
import dev.varve.sql.internal.syntax.statement.Persistence;
import dev.varve.sql.internal.syntax.statement.Scripting;
import dev.varve.sql.internal.syntax.statement.Staging;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.syntax.statement.TableChange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/**
 * What a statement does to which objects, as far as its text says. Names are as written. Two
 * outlines are equal if they are of the very same parsed statement.
 */
public final class Outline {
  /** What a statement does. */
  public enum Action {
    /** It changes nothing. */
    READ,
    USE,
    /** It sets a variable, or starts or ends a transaction. */
    CONTROL,
    /** CREATE TABLE, with or without a query. */
    CREATE_TABLE,
    /** It changes a table's columns or constraints. */
    ALTER_TABLE,
    CREATE_VIEW,
    CREATE_STREAM,
    CREATE_DYNAMIC_TABLE,
    CREATE_SNAPSHOT,
    CREATE_TASK,
    CREATE_PROCEDURE,
    CREATE_PIPE,
    /** INSERT, MERGE, APPLY, or a swap of two tables. */
    INSERT,
    UPDATE,
    /** DELETE or TRUNCATE. */
    DELETE,
    /** COPY into a table, or an INSERT of a SAMPLE or of nothing but staged files. */
    COPY,
    DROP,
    /** It renames a table. Its subject is the new name. */
    RENAME,
    CALL,
    BLOCK,
    /** It runs a task, a refresh or a snapshot, or resumes a schedule. */
    SCHEDULE,
    MOVE_CLOCK,
    /** It works on the files of a stage. */
    FILES,
    OTHER
  }

  final Statement statement;
  private final Action action;
  private final List<ObjectName> subjects;
  private final Supplier<SyntaxParts> parts;
  private final Map<String, QualifiedName> variables = new HashMap<>();

  /** For the database's own use. */
  public Outline(Statement statement) {
    Classification classification = new Classification(statement);
    this.statement = statement;
    this.action = classification.action;
    this.subjects = classification.subjects;
    this.parts = Suppliers.memoize(() -> SyntaxParts.of(statement));
  }

  /** Throws a SqlError if the text is not a statement. */
  public static Outline of(String sql) {
    return new Outline(Parser.parse(sql));
  }

  /** The same, with the names that session variables now give its own {@code IDENTIFIER($name)}. */
  public Outline resolving(Function<String, Optional<QualifiedName>> values) {
    Outline resolved = new Outline(statement);
    Stream.concat(subjects.stream(), readNames())
        .flatMap(
            one ->
                one instanceof ObjectName.InVariable v ? Stream.of(v.variable()) : Stream.empty())
        .forEach(one -> values.apply(one).ifPresent(name -> resolved.variables.put(one, name)));
    return resolved;
  }

  public Action action() {
    return action;
  }

  /** The objects that it defines, writes, drops or calls. */
  public List<QualifiedName> subjects() {
    return written(subjects.stream());
  }

  /** Where its first subject is named, counted from the start of the outermost statement. */
  public Position position() {
    return subjects.isEmpty() ? Position.START : subjects.get(0).position();
  }

  /** The tables, views and streams that it reads itself, not through a statement inside it. */
  public List<QualifiedName> reads() {
    if (statement instanceof Ddl.Swap) {
      return subjects();
    }
    Set<QualifiedName> local =
        nodes(SqlWithItem.class)
            .map(item -> QualifiedName.of(item.name.getSimple()))
            .collect(toSet());
    List<QualifiedName> names = written(readNames());
    // A common table expression may have the name of the table that it reads.
    Set<QualifiedName> shadowed =
        nodes(SqlWithItem.class).flatMap(item -> readsOwnName(item).stream()).collect(toSet());
    return names.stream().filter(name -> !local.contains(name) || shadowed.contains(name)).toList();
  }

  /** Of the tables that it reads, the one that it names first. Others are mostly joined to that. */
  public Optional<QualifiedName> firstRead() {
    Comparator<Position> inText =
        Comparator.comparing(Position::line).thenComparing(Position::column);
    return written(readNames().sorted(Comparator.comparing(ObjectName::position, inText))).stream()
        .filter(reads()::contains)
        .findFirst();
  }

  /** The table that it clones or renames. */
  public List<QualifiedName> origins() {
    if (statement instanceof Ddl.Clone clone && action == Action.CREATE_TABLE) {
      return written(Stream.of(clone.source()));
    }
    return statement instanceof Ddl.Rename rename && action == Action.RENAME
        ? written(Stream.of(rename.name()))
        : List.of();
  }

  /** It, and then every statement inside it, at any depth. */
  public List<Outline> flattened() {
    List<Outline> all = new ArrayList<>(List.of(this));
    parts.get().nested().forEach(inner -> all.addAll(new Outline(inner).flattened()));
    return all;
  }

  /**
   * Whether it names every table that it uses and reads only their present rows, and no session
   * variable.
   */
  public boolean isSelfContained() {
    return subjects.stream().allMatch(ObjectName.Written.class::isInstance)
        && nodes(Variable.class).findAny().isEmpty()
        && nodes(TableReference.class)
            .allMatch(table -> table.at() == null && table.name() instanceof ObjectName.Written);
  }

  /** Whether it is a CREATE TABLE with a query. */
  public boolean hasQuery() {
    return statement instanceof Ddl.CreateTable create && create.query() != null;
  }

  /** Whether it creates a temporary table. */
  public boolean isTemporary() {
    return creation().filter(one -> one.persistence() == Persistence.TEMPORARY).isPresent();
  }

  /** Whether it creates a table, and fails if the table exists. */
  public boolean needsFreeName() {
    return creation().filter(one -> one.mode() == CreateMode.CREATE).isPresent();
  }

  /** Whether it is a CREATE OR REPLACE TABLE. */
  public boolean saysOrReplace() {
    return creation().filter(one -> one.mode() == CreateMode.OR_REPLACE).isPresent();
  }

  /** Whether a query in it reads staged files. */
  public boolean readsStage() {
    return nodes(TableFunction.class).anyMatch(Classification::isStage);
  }

  /** Whether it is an INSERT of a SAMPLE, as a simulation of a feed is. */
  public boolean addsASample() {
    return statement instanceof Dml.Insert insert && Classification.samples(insert.query());
  }

  /** Whether it calls RANDOM. */
  boolean drawsAtRandom() {
    return nodes(FunctionCall.class).anyMatch(call -> call.name().equals("RANDOM"));
  }

  /** Whether it gives a table a column of a new name. */
  public boolean addsOrRenamesColumn() {
    return statement instanceof Ddl.AlterTable alter
        && alter.changes().stream()
            .anyMatch(
                one ->
                    one instanceof TableChange.AddColumn
                        || one instanceof TableChange.RenameColumn);
  }

  /** Whether it is an UPDATE, or a MERGE that has an UPDATE clause. */
  public boolean updates() {
    return statement instanceof Dml.Update
        || (statement instanceof Dml.Merge merge
            && merge.clauses().stream()
                .anyMatch(
                    one ->
                        one instanceof MergeClause.Update
                            || one instanceof MergeClause.UpdateAllByName));
  }

  /** Whether it is an UPDATE with no condition. */
  public boolean updatesEveryRow() {
    return statement instanceof Dml.Update update && update.where() == null;
  }

  /** Whether it swaps two tables. */
  public boolean swaps() {
    return statement instanceof Ddl.Swap && action == Action.INSERT;
  }

  /** Whether it is an INSERT into one table, whose rows stay. */
  public boolean onlyAdds() {
    return statement instanceof Dml.Insert insert && !insert.overwrite();
  }

  /** Whether it fills a table from a query, and leaves none of the rows that the table had. */
  public boolean overwrites() {
    return statement instanceof Ddl.CreateTable create
        ? hasQuery()
            && (create.mode() == CreateMode.CREATE || create.mode() == CreateMode.OR_REPLACE)
        : statement instanceof Dml.Insert insert && insert.overwrite();
  }

  /** Whether it is an INSERT that adds every row of one table, with no condition. */
  public boolean copiesEveryRow() {
    return statement instanceof Dml.Insert insert
        && !insert.overwrite()
        && insert.query() instanceof SqlSelect select
        && select.getFrom() != null
        && select.getWhere() == null
        && reads().size() == 1;
  }

  /** Whether it creates a stream with SHOW_INITIAL_ROWS. */
  public boolean showsInitialRows() {
    return hasStreamOption("SHOW_INITIAL_ROWS");
  }

  /** Whether it creates a stream that shows only insertions. */
  public boolean isAppendOnly() {
    return hasStreamOption("APPEND_ONLY");
  }

  /** Whether one of its own expressions names a column, given in upper case. */
  public boolean namesColumn(String column) {
    return nodes(SqlIdentifier.class).anyMatch(name -> name.names.contains(column));
  }

  /** Whether one of its own expressions holds a text, in any letter case. */
  public boolean holdsText(String text) {
    return nodes(SqlCharStringLiteral.class)
        .anyMatch(one -> text.equalsIgnoreCase(one.getValueAs(String.class)));
  }

  /** The storage integration that its options name. */
  public Optional<String> usedIntegration() {
    return parts.get().options().stream()
        .filter(option -> option.name().equals("STORAGE_INTEGRATION"))
        .findFirst()
        .flatMap(Outline::nameIn);
  }

  /** The integration that it creates. */
  public Optional<String> createdIntegration() {
    return statement instanceof Staging.CreateIntegration create
        ? Optional.of(create.name().text())
        : Optional.empty();
  }

  /** Whether it may create a database, or the schema that is given with its database. */
  public boolean mayCreateContainer(QualifiedName container) {
    ObjectName name = null;
    if (statement instanceof Ddl.CreateDatabase create && container.parts().size() == 1) {
      name = create.name();
    } else if (statement instanceof Ddl.CreateSchema create && container.parts().size() == 2) {
      name = create.name();
    }
    return name instanceof ObjectName.Written text && container.endsWith(text.name().parts());
  }

  /** Whether it is a TRUNCATE, or a DELETE with no condition. */
  public boolean empties() {
    return action == Action.DELETE && parts.get().nodes().isEmpty();
  }

  /** Whether it creates a procedure that can be called with no argument. */
  public boolean takesNoArgument() {
    return statement instanceof Scripting.CreateRoutine routine
        && routine.declaration().arguments().stream()
            .allMatch(argument -> argument.fallback() != null);
  }

  /** Whether it picks rows by comparing a column that it does not set with a constant. */
  public boolean picksByConstant() {
    return nodes(SqlCall.class)
        .filter(call -> call.getKind() == SqlKind.EQUALS || call.getKind() == SqlKind.IN)
        .anyMatch(
            call ->
                call.operand(0) instanceof SqlIdentifier column
                    && !assignedColumns().contains(column.names.get(column.names.size() - 1))
                    && (call.operand(1) instanceof SqlLiteral
                        || call.operand(1) instanceof SqlNodeList));
  }

  /** The columns that it sets, if it is an UPDATE, other than from their own old values. */
  public List<String> assignedColumns() {
    return statement instanceof Dml.Update update
        ? update.assignments().stream()
            .filter(one -> !mentions(one.value(), one.column().text()))
            .map(one -> one.column().text())
            .toList()
        : List.of();
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean equals(@Nullable Object other) {
    return other instanceof Outline outline && outline.statement == statement;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(statement);
  }

  <T extends SqlNode> Stream<T> nodes(Class<T> type) {
    return parts.get().nodes().stream().filter(type::isInstance).map(type::cast);
  }

  private record Creation(CreateMode mode, Persistence persistence) {}

  private Optional<Creation> creation() {
    if (statement instanceof Ddl.CreateTable create) {
      return Optional.of(new Creation(create.mode(), create.persistence()));
    } else if (statement instanceof Ddl.CreateTableLike like) {
      return Optional.of(new Creation(like.mode(), like.persistence()));
    }
    return statement instanceof Ddl.Clone clone && action == Action.CREATE_TABLE
        ? Optional.of(new Creation(clone.mode(), clone.persistence()))
        : Optional.empty();
  }

  private boolean hasStreamOption(String name) {
    return statement instanceof Ddl.CreateStream stream
        && stream.options().find(name).filter(Option::bool).isPresent();
  }

  private static Optional<String> nameIn(Option option) {
    if (option.value() instanceof OptionValue.Text text) {
      return Optional.of(text.text().toUpperCase(Locale.ROOT));
    }
    return option.value() instanceof OptionValue.Word word
        ? Optional.of(word.name().last())
        : Optional.empty();
  }

  private static boolean mentions(SqlNode expression, String column) {
    return SyntaxTrees.nodes(expression).stream()
        .anyMatch(
            node ->
                node instanceof SqlIdentifier name
                    && name.names.get(name.names.size() - 1).equals(column));
  }

  private Optional<QualifiedName> readsOwnName(SqlWithItem item) {
    Stream<ObjectName> read =
        SyntaxTrees.nodes(item.query).stream()
            .flatMap(
                node -> node instanceof TableReference t ? Stream.of(t.name()) : Stream.empty());
    return written(read).stream().filter(QualifiedName.of(item.name.getSimple())::equals).findAny();
  }

  private Stream<ObjectName> readNames() {
    return statement instanceof Ddl.CreateStream stream
        ? Stream.of(stream.source())
        : nodes(TableReference.class).map(TableReference::name);
  }

  private List<QualifiedName> written(Stream<ObjectName> names) {
    return names.flatMap(name -> known(name).stream()).distinct().toList();
  }

  private Optional<QualifiedName> known(ObjectName name) {
    if (name instanceof ObjectName.InVariable held) {
      return Optional.ofNullable(variables.get(held.variable()));
    }
    return name instanceof ObjectName.Written text ? Optional.of(text.name()) : Optional.empty();
  }
}
