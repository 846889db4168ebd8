package dev.varve.sql.internal.session.read;

import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.engine.internal.column.RowSource;
import dev.varve.engine.internal.store.TableState;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.StreamDefinition;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.Validity;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.timetravel.ChangeInformation;
import dev.varve.sql.internal.timetravel.ChangeRange;
import dev.varve.sql.internal.timetravel.Moment;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the names in FROM mean to one statement: their shapes for planning, then their rows. */
final class Relations {
  private final StatementScope scope;
  private final Map<QualifiedName, Output> systemViews = new HashMap<>();

  Relations(StatementScope scope) {
    this.scope = scope;
  }

  Relation describe(QualifiedName name, @Nullable QualifiedName home) {
    StatementScope.Self self = scope.self();
    if (self != null && home == null && name.equals(Names.SELF)) {
      return shape(Names.SELF, scope.table(self.id()).definition(), List.of());
    }
    Names names = home == null ? scope.names() : new Names(scope.run(), SchemaName.of(home));
    QualifiedName full = names.complete(ObjectKind.TABLE, name);
    if (isSystemView(full, name)) {
      return new Relation.Table(full, systemView(full).fields());
    }
    SchemaObject<?> object = names.relation(name);
    if (self != null) {
      checkIsSource(object, self);
      self.window().include(object);
    }
    if (object.definition() instanceof TableDefinition table) {
      if (table.columns().isEmpty()) {
        table.role().checkReadable(object.name()); // Its columns come with its first rows.
      }
      return shape(object.name(), table, DerivedValues.of(object, scope.catalog()));
    }
    return object
        .as(StreamDefinition.class)
        .map(this::describe)
        .orElseGet(() -> view(object, scope.catalog()));
  }

  private Relation describe(SchemaObject<StreamDefinition> stream) {
    SchemaObject<?> source = scope.streams().prepare(stream);
    if (source.definition() instanceof TableDefinition table) {
      List<Field> fields = new ArrayList<>(table.fields());
      fields.addAll(TableChanges.METADATA);
      return new Relation.Table(
          stream.name(), fields, null, Set.of(), DerivedValues.of(source, scope.catalog()));
    }
    return new Relation.ViewStream(
        stream.name(),
        view(source, scope.catalog()),
        stream.definition().appendOnly()
            ? ChangeInformation.APPEND_ONLY
            : ChangeInformation.DEFAULT);
  }

  static Relation.View view(SchemaObject<?> object, Catalog catalog) {
    ViewDefinition view = (ViewDefinition) object.definition();
    Optional<String> fault =
        Optional.ofNullable(view.materialized()).flatMap(one -> one.fault(catalog));
    if (fault.isPresent()) {
      throw INVALID_STATE.error("Materialized view %s is invalid: %s.", object.name(), fault.get());
    }
    return new Relation.View(
        object.name(),
        object.schema().qualified(),
        view.fields().stream().map(Field::name).toList(),
        view.queryNames(),
        view.query().node(),
        view.materialized() != null,
        DerivedValues.of(object, catalog));
  }

  private static Relation shape(
      QualifiedName name, TableDefinition table, List<Relation.Derivation> derivations) {
    Validity validity = table.validity();
    Relation.Period period =
        validity == null
            ? null
            : new Relation.Period(
                validity.name(),
                table.indexOfField(validity.from()),
                table.indexOfField(validity.to()),
                validity.openEnd());
    List<TableColumn> columns = table.columns();
    Set<Integer> notNull = new HashSet<>();
    for (int index = 0; index < columns.size(); index++) {
      if (columns.get(index).notNull()) {
        notNull.add(index);
      }
    }
    return new Relation.Table(name, table.fields(), period, notNull, derivations);
  }

  private static void checkIsSource(SchemaObject<?> object, StatementScope.Self self) {
    if (object.id() == self.id()) {
      throw INVALID_DEFINITION.error(
          "The refresh of %s cannot use the table's own name. REFRESH USING calls it SELF.",
          object);
    }
    if (!object.definition().policies().isEmpty()) {
      throw NOT_SUPPORTED.error(
          "A dynamic table that reads %s, which has a policy, is not supported.", object);
    }
    if (object.definition().isA(ObjectKind.MATERIALIZED_VIEW)) {
      throw INVALID_DEFINITION.error("A dynamic table cannot read the materialized %s.", object);
    }
    if (object.kind() == ObjectKind.STREAM) {
      throw INVALID_DEFINITION.error(
          "A dynamic table cannot read %s. Read the stream's table instead; REFRESH USING can ask for its CHANGES().",
          object);
    }
  }

  RowSource open(QualifiedName name, @Nullable Moment at) {
    Output systemView = systemViews.get(name);
    SchemaObject<?> object = systemView == null ? planned(name) : null;
    if (object != null && object.definition() instanceof TableDefinition definition) {
      TableState state =
          name.equals(Names.SELF) && at == null
              ? scope.run().rows().read(definition.storage())
              : state(object.with(definition), at);
      return definition.mapping().project(state, state.fieldCount());
    }
    if (at != null) {
      throw INVALID_QUERY.error("%s has no past states to read with AT or BEFORE.", name);
    }
    if (object == null) {
      return RowSource.of(Objects.requireNonNull(systemView).rows());
    }
    SchemaObject<StreamDefinition> stream = object.as(StreamDefinition.class).orElseThrow();
    SchemaObject<TableDefinition> table = scope.table(stream.definition().source());
    return RowSource.of(scope.streams().read(stream, table).records());
  }

  private TableState state(SchemaObject<TableDefinition> table, @Nullable Moment at) {
    table.definition().role().checkReadable(table.name());
    if (at != null) {
      return scope.past().state(table, scope.past().resolve(at, table));
    }
    StatementScope.Self self = scope.self();
    return self == null
        ? scope.run().rows().read(table.definition().storage())
        : scope.run().log(table).stateAsOf(self.window().until(table));
  }

  TableChanges changes(QualifiedName name, ChangeRange range) {
    if (name.equals(Names.SELF)) {
      throw INVALID_QUERY.error("CHANGES cannot be read from SELF.");
    }
    SchemaObject<TableDefinition> table =
        Optional.of(name)
            .filter(candidate -> !systemViews.containsKey(candidate))
            .flatMap(candidate -> planned(candidate).as(TableDefinition.class))
            .orElseThrow(
                () ->
                    INVALID_QUERY.error(
                        "CHANGES needs a table or a view, and %s is neither.", name));
    SchemaObject<?> subject = planned(range.subject());
    if (subject.definition() instanceof StreamDefinition stream) {
      return scope.streams().read(subject.with(stream), table);
    }
    table.definition().role().checkReadable(name);
    boolean appendOnly = range.information() == ChangeInformation.APPEND_ONLY;
    StatementScope.Self self = scope.self();
    if (self != null) {
      if (range.start() != null) {
        throw INVALID_DEFINITION.error(
            "In a refresh, CHANGES takes no AT, BEFORE or END: it starts at the last refresh.");
      }
      return sinceLastRefresh(subject, table, self.window(), appendOnly);
    }
    if (range.start() == null) {
      throw INVALID_QUERY.error(
          "CHANGES needs a start: add AT(...) or BEFORE(...) for %s.", subject);
    }
    if (subject.definition() instanceof ViewDefinition view && !view.tracked()) {
      throw TimeTravel.untracked(subject);
    }
    TimeTravel.Point start = scope.past().resolve(range.start(), subject);
    scope.past().checkTracked(table, start);
    long end = scope.run().readCommit();
    if (range.end() != null) {
      TimeTravel.Point last = scope.past().resolve(range.end(), subject);
      if (last.commit() < start.commit() || (!start.held() && last.time().isBefore(start.time()))) {
        throw INVALID_ARGUMENT.error("The END of the changes of %s is before their start.", table);
      }
      end = last.commit();
    }
    return new LoggedChanges(
        scope.run(), table, start.commit(), end, LoggedChanges.Mode.of(appendOnly));
  }

  private TableChanges sinceLastRefresh(
      SchemaObject<?> subject,
      SchemaObject<TableDefinition> table,
      RefreshWindow window,
      boolean appendOnly) {
    TableDefinition definition = table.definition();
    OptionalLong since = window.since(subject, table);
    if (since.isPresent() && !definition.isTracked()) {
      throw TimeTravel.untracked(table);
    }
    if (since.isPresent() && since.getAsLong() < scope.run().log(table).oldestCommit()) {
      throw HISTORY_UNAVAILABLE.error(
          "The changes of %s since the last refresh have expired. Create the dynamic table again.",
          table);
    }
    long start = since.orElse(LoggedChanges.FROM_NOTHING);
    LoggedChanges.Mode mode =
        appendOnly ? LoggedChanges.Mode.INSERTS : LoggedChanges.Mode.NET_BY_RELIABLE_KEY;
    return new LoggedChanges(scope.run(), table, start, window.until(table), mode);
  }

  /** The object behind a name that {@link #describe} gave. */
  private SchemaObject<?> planned(QualifiedName name) {
    StatementScope.Self self = scope.self();
    return self != null && name.equals(Names.SELF)
        ? scope.table(self.id())
        : scope.names().relation(name);
  }

  private boolean isSystemView(QualifiedName full, QualifiedName written) {
    return full.parts().get(1).equals(SchemaName.INFORMATION_SCHEMA)
        && (written.parts().size() > 1
            || scope.computedTables().systemViews().contains(full.last()));
  }

  private Output systemView(QualifiedName full) {
    Set<String> views = scope.computedTables().systemViews();
    if (!views.contains(full.last())) {
      throw NOT_SUPPORTED.error(
          "INFORMATION_SCHEMA.%s is unknown or not supported.%s",
          full.last(), Suggestions.didYouMean(full.last(), views));
    }
    scope.run().client().noteReadBeyondTables();
    Container database = scope.catalog().requireContainer(QualifiedName.of(full.parts().get(0)));
    return systemViews.computeIfAbsent(
        full, key -> scope.computedTables().read(full.last(), database, scope));
  }
}
