package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import com.google.common.collect.Collections2;
import com.google.common.collect.ImmutableList;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.TableOptions;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.write.CatalogEditor.Creation;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.OptionValue;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.ColumnDefinition;
import dev.varve.sql.internal.syntax.statement.Constraint;
import dev.varve.sql.internal.syntax.statement.TableChange;
import dev.varve.sql.internal.syntax.statement.TableElements;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a table, plain or history, out of what its CREATE statement declares. */
public final class TableBuilder {
  /** The options that {@link #create} obeys. */
  public static final ImmutableList<String> OPTIONS =
      ImmutableList.<String>builder()
          .addAll(Properties.OF_TABLE)
          .addAll(PeriodDeclaration.OPTIONS)
          .add(OptionValue.RowPolicy.OPTION)
          .build();

  private TableBuilder() {}

  /**
   * Creates an empty table. The caller has refused the options that it does not know.
   *
   * @param query the columns of the query that will fill it, if there is one. They supply what the
   *     declaration leaves out
   * @return empty if IF NOT EXISTS found the name taken
   */
  public static Optional<SchemaObject<TableDefinition>> create(
      Creation head,
      TableElements elements,
      Options options,
      @Nullable List<Field> query,
      StatementContext context) {
    elements.columns().forEach(column -> VirtualColumns.checkAllowed(column, head.kind()));
    Optional<SchemaObject<TableDefinition>> created =
        context.editor().create(head, () -> define(elements, options, query, context));
    if (created.isEmpty()) {
      return created;
    }
    // Constraints come last, since a foreign key may refer to the table itself.
    for (Constraint constraint : Constraints.keysFirst(elements.constraints())) {
      new Constraints(context.writer(created.get()), context).declare(constraint);
    }
    VirtualColumns.check(context.table(created.get().id()), context);
    new Attachments(created.get(), context).declare(masks(elements), options);
    Properties.apply(created.get(), options, List.of(), context);
    return Optional.of(context.table(created.get().id()));
  }

  private static List<TableChange.SetPolicy> masks(TableElements elements) {
    List<TableChange.SetPolicy> masks = new ArrayList<>();
    for (ColumnDefinition column : elements.columns()) {
      if (column.mask() != null) {
        masks.add(column.mask());
      }
    }
    return masks;
  }

  private static TableDefinition define(
      TableElements elements,
      Options options,
      @Nullable List<Field> query,
      StatementContext context) {
    List<ColumnDefinition> declared = elements.columns();
    List<Field> fields =
        PeriodDeclaration.withoutOffsets(elements.period(), fields(declared, query), context);
    Optional<PeriodDeclaration> period = PeriodDeclaration.of(elements, options, fields, context);
    TableDefinition table =
        period.isPresent()
            ? context.editor().historyTable(fields, period.get().shape(), period.get().name())
            : context.editor().plainTable(fields);
    table =
        table.withOptions(new TableOptions(PeriodDeclaration.lastTieWins(options), Options.NONE));
    if (declared.isEmpty()) {
      return table;
    }
    List<TableColumn> columns = new ArrayList<>();
    for (int index = 0; index < declared.size(); index++) {
      columns.add(
          ColumnDeclarations.declare(declared.get(index), table.columns().get(index), context));
    }
    return table.withColumns(columns).withConstraints(List.of()); // The declared ones follow.
  }

  private static List<Field> fields(List<ColumnDefinition> declared, @Nullable List<Field> query) {
    if (declared.isEmpty() && query != null) {
      return query;
    }

    int stored = Collections2.filter(declared, column -> column.expression() == null).size();
    if (stored == 0) {
      throw INVALID_DEFINITION.error("A table needs at least one column.");
    }
    if (query != null && query.size() != stored) {
      throw INVALID_DEFINITION.error(
          "The table declares %d columns, but its query gives %d.", stored, query.size());
    }
    List<Field> fields = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    int next = 0;
    for (ColumnDefinition column : declared) {
      Name name = column.name();
      SqlType given =
          query == null || column.expression() != null ? null : query.get(next++).type();
      SqlType type =
          column.type() == null && given != null ? given : ColumnDeclarations.type(column);
      if (!seen.add(name.text())) {
        throw INVALID_DEFINITION
            .error("Two columns are named %s.", name.text())
            .at(name.position());
      }
      if (given != null && !Coercion.isImplicit(given, type)) {
        throw TYPE_MISMATCH
            .error(
                "Column %s is a %s, but the query gives a %s. Add a cast.",
                name.text(), type, given)
            .at(name.position());
      }
      if (given != null) {
        Coercion.checkKeepsZone(given, type);
      }
      fields.add(new Field(name.text(), type));
    }
    return fields;
  }
}
