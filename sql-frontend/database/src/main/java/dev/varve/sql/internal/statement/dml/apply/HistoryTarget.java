package dev.varve.sql.internal.statement.dml.apply;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;
import static dev.varve.sql.internal.error.ErrorCode.WRONG_OBJECT_TYPE;

import com.google.common.collect.Lists;
import dev.varve.engine.internal.history.HistoryShape;
import dev.varve.engine.internal.history.HistoryState;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.session.write.ExactCast;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.statement.Apply;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The table of an APPLY, which the statement may have to create, or give more columns. */
final class HistoryTarget {
  private static final String PERIOD = "VALIDITY";
  private static final String VALID_FROM = "VALID_FROM";
  private static final String VALID_TO = "VALID_TO";

  private final Apply statement;
  private final StatementContext context;
  private final @Nullable Integer scdType;

  /** Null if the table has yet to be created. */
  private final @Nullable TableWriter existing;

  /** Locks the table, and fails unless it is a history of these keys or can become one. */
  HistoryTarget(Apply statement, @Nullable Integer scdType, StatementContext context) {
    this.statement = statement;
    this.context = context;
    this.scdType = scdType;
    ObjectName name = statement.table();
    boolean missing =
        !context.isSelf(name) && context.names().find(ObjectKind.TABLE, name).isEmpty();
    existing = missing ? null : context.writer(name);
    if (existing != null) {
      checkFits(existing);
    } else if (scdType == null && statement instanceof Apply.Changes) {
      try {
        context.names().table(name);
      } catch (SqlError e) {
        throw UNKNOWN_OBJECT
            .error("%s To have it created, add STORED AS SCD TYPE 1 or 2.", e.detail())
            .at(name.position());
      }
    }
  }

  QualifiedName name() {
    return existing == null
        ? context.names().complete(ObjectKind.TABLE, statement.table())
        : existing.table().name();
  }

  /** The table, as a history that has all the chosen columns. */
  TableWriter open(FeedColumns feed, SqlType timeType, SqlNode time) {
    List<Field> fields = new ArrayList<>();
    for (int column : feed.chosen()) {
      // A literal or a short text in the first batch must not limit the later ones.
      fields.add(new Field(feed.field(column).name(), feed.field(column).type().widened()));
    }
    if (existing == null) {
      return create(fields, timeType, time);
    }
    if (!(existing.state() instanceof HistoryState)) {
      makeTypeOne(existing);
    }
    TableDefinition definition = existing.definition();
    for (Field field : fields) {
      if (definition.findColumn(field.name()).isEmpty()) {
        existing.addColumn(field, null);
      }
    }
    return existing;
  }

  private TableWriter create(List<Field> fields, SqlType timeType, SqlNode time) {
    HistoryShape.PeriodFields period = null;
    if (!isTypeOne()) {
      if (!ExactCast.isValidTime(timeType)) {
        throw TYPE_MISMATCH
            .error(
                "The time of %s must be a DATE, a timestamp or a whole number, not a %s. Add a cast.",
                name(), timeType)
            .at(Positions.of(time));
      }
      fields.removeIf(field -> Set.of(VALID_FROM, VALID_TO).contains(field.name()));
      period = new HistoryShape.PeriodFields(fields.size(), fields.size() + 1, null);
      fields.add(new Field(VALID_FROM, SequenceTypes.storedType(timeType)));
      fields.add(new Field(VALID_TO, SequenceTypes.storedType(timeType)));
    }
    List<String> names = Lists.transform(fields, Field::name);
    List<Integer> keys = new ArrayList<>();
    for (Name key : statement.keys()) {
      if (period != null && names.indexOf(key.text()) >= period.from()) {
        throw INVALID_DEFINITION
            .error("%s is the name of a period column, so it cannot be a key.", key.text())
            .at(key.position());
      }
      keys.add(names.indexOf(key.text()));
    }
    HistoryShape shape = new HistoryShape(keys, period, false, false);
    CatalogEditor.Creation head =
        new CatalogEditor.Creation(
            ObjectKind.TABLE, CreateMode.CREATE, Persistence.PERMANENT, statement.table(), null);
    CatalogEditor editor = context.editor();
    return context.writer(
        editor.create(head, () -> editor.historyTable(fields, shape, PERIOD)).orElseThrow());
  }

  /** CREATE TABLE has no words for type 1, so a plain table becomes one by its first APPLY. */
  private void makeTypeOne(TableWriter writer) {
    TableDefinition table = writer.definition();
    List<TableColumn> keys = statement.keys().stream().map(table::column).toList();
    List<Integer> fields = keys.stream().map(TableColumn::field).toList();
    HistoryShape shape = new HistoryShape(fields, null, table.options().lastTieWins(), false);
    context
        .transaction()
        .restart(table.storage(), HistoryState.empty(writer.state().fieldCount(), shape));
    for (TableColumn key : keys) {
      context.editor().alterTable(writer.table().id(), t -> t.withColumn(key.withNotNull(true)));
    }
  }

  private void checkFits(TableWriter writer) {
    SchemaObject<TableDefinition> table = writer.table();
    Position position = statement.table().position();
    if (!(writer.state() instanceof HistoryState history)) {
      if (!isTypeOne()) {
        throw WRONG_OBJECT_TYPE
            .error(
                "APPLY needs a history, and %s is not one. For type 1, add STORED AS SCD TYPE 1. For type 2, declare it with PERIOD FOR and a PRIMARY KEY ... WITHOUT OVERLAPS, or drop it and let APPLY create it with STORED AS SCD TYPE 2.",
                table)
            .at(position);
      }
      if (!context.transaction().canRestart(table.definition().storage())) {
        throw WRONG_OBJECT_TYPE
            .error(
                "APPLY cannot keep %s as type 1, since it has held rows of unknown sequence."
                    + " Replace it, or drop it and let APPLY create it.",
                table)
            .at(position);
      }
      return;
    }
    int actualType = history.shape().period() == null ? 1 : 2;
    if (scdType != null && scdType != actualType) {
      throw INVALID_DEFINITION
          .error("The history in %s is of SCD type %d, not %d.", table, actualType, scdType)
          .at(position);
    }
    List<String> keys = table.definition().namesOf(history.shape().keyFields());
    List<String> given = Name.texts(statement.keys());
    if (!Set.copyOf(keys).equals(Set.copyOf(given))) {
      throw INVALID_DEFINITION
          .error(
              "The keys of %s are (%s), not (%s).",
              table, String.join(", ", keys), String.join(", ", given))
          .at(statement.keys().get(0).position());
    }
  }

  private boolean isTypeOne() {
    return Objects.equals(scdType, 1);
  }
}
