package dev.varve.sql.internal.statement.show;

import com.google.common.collect.ImmutableMap;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.Definition;
import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.SequenceDefinition;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import dev.varve.sql.internal.type.SqlType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The views of INFORMATION_SCHEMA. Each describes one database, as the session sees it. */
final class InformationSchema {
  private InformationSchema() {}

  /** A constraint and its table. */
  private record Declared(SchemaObject<?> table, TableConstraint constraint) {}

  static Map<String, Commands.SystemView> views() {
    return ImmutableMap.<String, Commands.SystemView>builder()
        .put("CHECK_CONSTRAINTS", InformationSchema::checkConstraints)
        .put("COLUMNS", InformationSchema::columns)
        .put("DATABASES", InformationSchema::databases)
        .put("KEY_COLUMN_USAGE", InformationSchema::keyColumnUsage)
        .put("REFERENTIAL_CONSTRAINTS", InformationSchema::referentialConstraints)
        .put("SCHEMATA", InformationSchema::schemata)
        .put("SEQUENCES", InformationSchema::sequences)
        .put("TABLES", InformationSchema::tables)
        .put("TABLE_CONSTRAINTS", InformationSchema::tableConstraints)
        .put("VIEWS", InformationSchema::viewTexts)
        .buildOrThrow();
  }

  /** Every schema in order of name, with each database's INFORMATION_SCHEMA. */
  static List<Container> schemas(Catalog catalog) {
    List<Container> schemas = new ArrayList<>();
    for (Container one : catalog.containers()) {
      schemas.add(
          one.kind() == ObjectKind.SCHEMA
              ? one
              : Container.of(
                  QualifiedName.of(one.database(), SchemaName.INFORMATION_SCHEMA), one.created()));
    }
    return Selection.sorted(schemas, Container::name);
  }

  /** The objects that the session sees in a container, in order of name. */
  static List<SchemaObject<?>> objects(Container container, StatementContext context) {
    List<SchemaObject<?>> objects =
        context.names().visible().stream().filter(one -> container.covers(one.name())).toList();
    return Selection.sorted(objects, SchemaObject::name);
  }

  /** A report that starts with the three parts of a name, such as TABLE_CATALOG to TABLE_NAME. */
  static <T> ListingColumns<T> keyedBy(String noun, Function<T, QualifiedName> name) {
    return withName(new ListingColumns<>(), noun, name);
  }

  static String yesNo(boolean value) {
    return value ? "YES" : "NO";
  }

  private static Output databases(Container database, StatementContext context) {
    List<Container> all =
        context.catalog().containers().stream()
            .filter(one -> one.kind() == ObjectKind.DATABASE)
            .toList();
    ListingColumns<Container> report =
        new ListingColumns<Container>().text("DATABASE_NAME", Container::database);
    return withProperties(report, "DATABASE", context).of(Selection.sorted(all, Container::name));
  }

  private static Output schemata(Container database, StatementContext context) {
    ListingColumns<Container> report =
        new ListingColumns<Container>()
            .text("CATALOG_NAME", Container::database)
            .text("SCHEMA_NAME", one -> one.name().last());
    return withProperties(report, "SCHEMA", context)
        .of(
            schemas(context.catalog()).stream()
                .filter(one -> database.covers(one.name()))
                .toList());
  }

  private static ListingColumns<Container> withProperties(
      ListingColumns<Container> report, String noun, StatementContext context) {
    return report
        .text(noun + "_OWNER", one -> context.session().role())
        .text("IS_TRANSIENT", one -> yesNo(one.persistence() == Persistence.TRANSIENT))
        .number("RETENTION_TIME", one -> context.catalog().retention(one).forTimeTravel().toDays())
        .time("CREATED", Container::created)
        .text("COMMENT", Container::comment);
  }

  private static Output tables(Container database, StatementContext context) {
    return InformationSchema.<SchemaObject<?>>keyedBy("TABLE", SchemaObject::name)
        .text("TABLE_OWNER", one -> context.session().role())
        .text("TABLE_TYPE", InformationSchema::tableType)
        .text("IS_TRANSIENT", one -> yesNo(one.persistence() == Persistence.TRANSIENT))
        .number("ROW_COUNT", one -> Listings.rows(one, context))
        .number(
            "RETENTION_TIME",
            one ->
                one.as(TableDefinition.class)
                    .map(table -> context.catalog().retention(table).forTimeTravel().toDays())
                    .orElse(null))
        .time("CREATED", SchemaObject::created)
        .time("LAST_ALTERED", one -> lastAltered(one, context))
        .text("COMMENT", SchemaObject::comment)
        .text("IS_TEMPORARY", one -> yesNo(one.persistence() == Persistence.TEMPORARY))
        .text("IS_DYNAMIC", one -> yesNo(one.kind() == ObjectKind.DYNAMIC_TABLE))
        .of(relations(database, context));
  }

  private static Instant lastAltered(SchemaObject<?> relation, StatementContext context) {
    return relation.definition() instanceof TableDefinition table && context.isCommitted(relation)
        ? context.log(table).latestCommitTime()
        : relation.created();
  }

  private static String tableType(SchemaObject<?> relation) {
    if (relation.kind() == ObjectKind.VIEW) {
      return Listings.viewKind(relation).sql();
    }
    return relation.persistence() == Persistence.TEMPORARY ? "TEMPORARY TABLE" : "BASE TABLE";
  }

  private static Output columns(Container database, StatementContext context) {
    return ColumnListings.standard()
        .of(
            relations(database, context).stream()
                .flatMap(one -> ListedColumn.of(one).stream())
                .toList());
  }

  private static Output viewTexts(Container database, StatementContext context) {
    return InformationSchema.<SchemaObject<ViewDefinition>>keyedBy("TABLE", SchemaObject::name)
        .text("TABLE_OWNER", one -> context.session().role())
        .text("VIEW_DEFINITION", Listings::viewText)
        .text("IS_UPDATABLE", one -> "NO")
        .time("CREATED", SchemaObject::created)
        .text("COMMENT", SchemaObject::comment)
        .of(ofType(ViewDefinition.class, database, context));
  }

  private static Output sequences(Container database, StatementContext context) {
    return InformationSchema.<SchemaObject<SequenceDefinition>>keyedBy(
            "SEQUENCE", SchemaObject::name)
        .text("SEQUENCE_OWNER", one -> context.session().role())
        .text("DATA_TYPE", one -> "NUMBER")
        .number("NUMERIC_PRECISION", one -> SqlType.MAX_PRECISION)
        .number("NUMERIC_PRECISION_RADIX", one -> 10)
        .number("NUMERIC_SCALE", one -> 0)
        .text("START_VALUE", one -> String.valueOf(one.definition().counter().start()))
        .text(
            "NEXT_VALUE",
            one -> context.counters().peek(one.definition().counter()).toPlainString())
        .text(
            "INCREMENT",
            one -> String.valueOf(context.counters().increment(one.definition().counter())))
        .time("CREATED", SchemaObject::created)
        .text("ORDERED", one -> yesNo(one.definition().ordered()))
        .text("COMMENT", SchemaObject::comment)
        .of(ofType(SequenceDefinition.class, database, context));
  }

  private static Output tableConstraints(Container database, StatementContext context) {
    return withName(constraintReport(), "TABLE", one -> one.table().name())
        .text("CONSTRAINT_TYPE", one -> constraintType(one.constraint()))
        .text("IS_DEFERRABLE", one -> "NO")
        .text("INITIALLY_DEFERRED", one -> "NO")
        .text("ENFORCED", one -> yesNo(one.constraint() instanceof TableConstraint.Check))
        .text(
            "RELY", one -> yesNo(one.constraint() instanceof TableConstraint.Key key && key.rely()))
        .of(constraints(TableConstraint.class, database, context));
  }

  private static String constraintType(TableConstraint constraint) {
    if (constraint instanceof TableConstraint.Key key) {
      return key.primary() ? "PRIMARY KEY" : "UNIQUE";
    }
    return constraint instanceof TableConstraint.Check ? "CHECK" : "FOREIGN KEY";
  }

  private static Output checkConstraints(Container database, StatementContext context) {
    return constraintReport()
        .text("CONSTRAINT_TABLE", one -> one.table().name().last())
        .text("CHECK_CLAUSE", one -> ((TableConstraint.Check) one.constraint()).condition().text())
        .of(constraints(TableConstraint.Check.class, database, context));
  }

  private static Output referentialConstraints(Container database, StatementContext context) {
    List<KeyColumn> keys =
        KeyColumn.of(objects(database, context), context.catalog()).stream()
            .filter(one -> one.isForeign() && one.index() == 0)
            .toList();
    ListingColumns<KeyColumn> report = keyedBy("CONSTRAINT", InformationSchema::constraintName);
    return withName(
            report, "UNIQUE_CONSTRAINT", one -> constraintName(one.referenced(context.catalog())))
        .text("MATCH_OPTION", one -> "FULL")
        .text("UPDATE_RULE", one -> "NO ACTION")
        .text("DELETE_RULE", one -> "NO ACTION")
        .of(keys);
  }

  private static Output keyColumnUsage(Container database, StatementContext context) {
    ListingColumns<KeyColumn> report = keyedBy("CONSTRAINT", InformationSchema::constraintName);
    return withName(report, "TABLE", one -> one.table().name())
        .text("COLUMN_NAME", KeyColumn::name)
        .number("ORDINAL_POSITION", one -> one.index() + 1)
        .number(
            "POSITION_IN_UNIQUE_CONSTRAINT",
            one -> one.isForeign() ? one.referenced(context.catalog()).index() + 1 : null)
        .of(KeyColumn.of(objects(database, context), context.catalog()));
  }

  private static QualifiedName constraintName(KeyColumn column) {
    return column.table().schema().resolve(column.key().name());
  }

  private static ListingColumns<Declared> constraintReport() {
    return keyedBy("CONSTRAINT", one -> one.table().schema().resolve(one.constraint().name()));
  }

  private static List<Declared> constraints(
      Class<? extends TableConstraint> type, Container database, StatementContext context) {
    List<Declared> declared = new ArrayList<>();
    for (SchemaObject<TableDefinition> table : ofType(TableDefinition.class, database, context)) {
      context.catalog().constraints(table.definition()).stream()
          .filter(type::isInstance)
          .forEach(constraint -> declared.add(new Declared(table, constraint)));
    }
    return declared;
  }

  private static List<SchemaObject<?>> relations(Container database, StatementContext context) {
    return objects(database, context).stream()
        .filter(one -> Kinds.hasOwnColumns(one.kind()))
        .toList();
  }

  private static <D extends Definition> List<SchemaObject<D>> ofType(
      Class<D> type, Container database, StatementContext context) {
    return objects(database, context).stream().flatMap(one -> one.as(type).stream()).toList();
  }

  private static <T> ListingColumns<T> withName(
      ListingColumns<T> report, String noun, Function<T, QualifiedName> name) {
    return report
        .text(noun + "_CATALOG", one -> name.apply(one).parts().get(0))
        .text(noun + "_SCHEMA", one -> name.apply(one).parts().get(1))
        .text(noun + "_NAME", one -> name.apply(one).last());
  }
}
