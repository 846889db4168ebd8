package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.WRONG_OBJECT_TYPE;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.varve.engine.internal.history.HistoryState;
import dev.varve.engine.internal.store.PlainState;
import dev.varve.engine.internal.store.TableState;
import dev.varve.engine.internal.store.Transaction;
import dev.varve.sql.internal.catalog.Cloning;
import dev.varve.sql.internal.catalog.ColumnDefault;
import dev.varve.sql.internal.catalog.Counter;
import dev.varve.sql.internal.catalog.Definition;
import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.Lineage;
import dev.varve.sql.internal.catalog.PolicyUse;
import dev.varve.sql.internal.catalog.Retention;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.TableRole;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.read.TimeTravel;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor.Creation;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import dev.varve.sql.internal.syntax.statement.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** CLONE of any kind of object, and LIKE. A cloned table shares its rows, but not its past. */
final class Clones {
  private static final ImmutableList<String> OF_DYNAMIC_TABLE =
      ImmutableList.of("TARGET_LAG", "WAREHOUSE");

  private Clones() {}

  static Output create(Ddl.Clone clone, StatementContext context) {
    Creation head =
        Creation.of(clone.kind(), clone.mode(), clone.persistence(), clone.name(), clone.options());
    if (clone.kind().isPolicy() || clone.kind() == ObjectKind.MATERIALIZED_VIEW) {
      throw NOT_SUPPORTED.error(
          "A %s can be cloned only with its schema.", Kinds.noun(clone.kind()));
    }
    if (clone.mode() == CreateMode.OR_ALTER) {
      throw NOT_SUPPORTED.error("CREATE OR ALTER cannot be combined with CLONE.");
    }
    return Kinds.isContainer(clone.kind())
        ? ContainerClones.create(head, clone, context)
        : cloneObject(head, clone, context);
  }

  static Output createLike(Ddl.CreateTableLike like, StatementContext context) {
    like.options().allowOnly(Properties.OF_TABLE, "CREATE TABLE");
    Creation head =
        Creation.of(ObjectKind.TABLE, like.mode(), like.persistence(), like.name(), like.options());
    Optional<SchemaObject<TableDefinition>> created =
        context.editor().create(head, () -> emptyLike(like.source(), context));
    created.ifPresent(table -> Properties.apply(table, like.options(), List.of(), context));
    return context.editor().status(head, created);
  }

  private static TableDefinition emptyLike(ObjectName name, StatementContext context) {
    SchemaObject<?> source = context.names().relation(name);
    if (source.definition() instanceof ViewDefinition) {
      return context.editor().plainTable(context.fieldsOf(name));
    }
    if (!(source.definition() instanceof TableDefinition table)) {
      throw WRONG_OBJECT_TYPE
          .error("LIKE needs a table or a view, not %s.", source)
          .at(name.position());
    }
    TableState state = context.transaction().read(table.storage());
    TableState empty =
        state instanceof HistoryState history
            ? HistoryState.empty(state.fieldCount(), history.shape())
            : PlainState.empty(state.fieldCount());
    return new TableDefinition(
        context.transaction().create(empty),
        Lists.transform(table.columns(), Clones::afresh),
        table.constraints(),
        table.validity(),
        table.options(),
        TableRole.PLAIN,
        TableDefinition.UNTRACKED,
        Retention.INHERITED,
        Lineage.from(context.editor().newId()),
        table.policies().stream().filter(PolicyUse::isMask).toList());
  }

  private static TableColumn afresh(TableColumn column) {
    if (column.defaultValue() instanceof ColumnDefault.Identity identity) {
      Counter counter = new Counter(identity.counter().start(), identity.counter().increment());
      return column.withDefault(new ColumnDefault.Identity(counter, identity.ordered()));
    }
    return column.defaultValue() instanceof ColumnDefault.Expression value
        ? column.withDefault(new ColumnDefault.Expression(value.value(), value.home(), false))
        : column;
  }

  private static Output cloneObject(Creation head, Ddl.Clone clone, StatementContext context) {
    boolean storesRows = Kinds.storesRows(clone.kind());
    List<String> own = clone.kind() == ObjectKind.DYNAMIC_TABLE ? OF_DYNAMIC_TABLE : List.of();
    List<String> known = new ArrayList<>(storesRows ? Properties.OF_TABLE : List.of("COMMENT"));
    known.addAll(own);
    clone.options().allowOnly(known, "CLONE");
    Optional<SchemaObject<Definition>> created =
        context.editor().create(head, () -> definition(clone, context));
    if (created.isPresent()) {
      Properties.apply(created.get(), clone.options(), List.of(), context);
      Options schedule =
          new Options(
              clone.options().list().stream()
                  .filter(option -> own.contains(option.name()))
                  .toList());
      if (!schedule.isEmpty()) {
        context.execute(
            new Schedule.AlterDynamicTable(
                false, clone.name(), new Schedule.SetOptions(schedule, List.of())));
      }
    }
    return context.editor().status(head, created);
  }

  private static Definition definition(Ddl.Clone clone, StatementContext context) {
    SchemaObject<?> source = context.names().require(clone.kind(), clone.source());
    Cloning alone = context.cloning(Map.of(), context.readCommit());
    Optional<SchemaObject<TableDefinition>> table = source.as(TableDefinition.class);
    if (clone.at() != null && (table.isEmpty() || clone.kind() != ObjectKind.TABLE)) {
      throw NOT_SUPPORTED
          .error("Cloning the past of a %s is not supported.", Kinds.noun(clone.kind()))
          .at(clone.at().position());
    }
    if (table.isEmpty()) {
      return source.definition().cloned(alone);
    }
    QualifiedName name = context.names().complete(clone.kind(), clone.name());
    if (source.persistence() != Persistence.PERMANENT
        && context.editor().persistence(clone.persistence(), name) == Persistence.PERMANENT) {
      throw INVALID_DEFINITION.error(
          "A %s table cannot be cloned to a permanent one. Write CREATE TRANSIENT TABLE.",
          source.persistence().name().toLowerCase(Locale.ROOT));
    }
    TableDefinition definition = table.get().definition();
    if (clone.kind() == ObjectKind.TABLE) {
      definition.role().checkReadable(source.name());
      definition = definition.withRole(TableRole.PLAIN);
    }
    Transaction transaction = context.transaction();
    if (clone.at() == null) {
      return definition
          .cloned(alone)
          .withStorage(transaction.create(transaction.read(definition.storage())));
    }
    // Unlike a query or the clone of a schema, this takes the columns of that time too.
    TimeTravel.Point point = context.past().resolve(clone.at());
    TableState rows =
        Names.at(clone.source(), () -> context.past().originalState(table.get(), point));
    TableDefinition then = definition.asOf(point.commit());
    if (then.columns().isEmpty()) {
      throw HISTORY_UNAVAILABLE
          .error("%s had no columns yet at that time.", source.name())
          .at(clone.at().position());
    }
    return then.cloned(alone).withStorage(transaction.create(rows));
  }
}
