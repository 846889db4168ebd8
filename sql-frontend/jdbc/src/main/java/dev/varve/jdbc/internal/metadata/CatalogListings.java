package dev.varve.jdbc.internal.metadata;

import dev.varve.jdbc.internal.value.JdbcTypes;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.ColumnDefault;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.Validity;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.SqlType;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** One state of the catalog as a session sees it, in the rows that JDBC prescribes. */
record CatalogListings(Catalog catalog, long session) {
  ResultSet databases() {
    Listing listing = new Listing("TABLE_CAT");
    for (Container container : catalog.containers()) {
      if (container.kind() == ObjectKind.DATABASE) {
        listing.add(container.database());
      }
    }
    return listing.toResultSet("TABLE_CAT");
  }

  ResultSet schemas(NameFilter filter) {
    Listing listing = new Listing("TABLE_SCHEM TABLE_CATALOG");
    for (Container container : catalog.containers()) {
      String name = container.name().last();
      if (container.kind() == ObjectKind.SCHEMA
          && filter.database().test(container.database())
          && filter.schema().test(name)) {
        listing.add(name, container.database());
      }
    }
    return listing.toResultSet("TABLE_CATALOG", "TABLE_SCHEM");
  }

  ResultSet tables(NameFilter filter, List<String> types) {
    Listing listing =
        new Listing(
            "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME"
                + " SELF_REFERENCING_COL_NAME REF_GENERATION");
    for (SchemaObject<?> object : relations(filter)) {
      String type = object.definition() instanceof ViewDefinition ? "VIEW" : "TABLE";
      if (types.contains(type)) {
        listing.add(
            object.schema().database(),
            object.schema().schema(),
            object.name().last(),
            type,
            object.comment());
      }
    }
    return listing.toResultSet("TABLE_TYPE", "TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME");
  }

  ResultSet columns(NameFilter filter, Predicate<String> names) {
    Listing listing =
        new Listing(
            "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE# TYPE_NAME COLUMN_SIZE#"
                + " BUFFER_LENGTH# DECIMAL_DIGITS# NUM_PREC_RADIX# NULLABLE# REMARKS COLUMN_DEF"
                + " SQL_DATA_TYPE# SQL_DATETIME_SUB# CHAR_OCTET_LENGTH# ORDINAL_POSITION# IS_NULLABLE"
                + " SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE# IS_AUTOINCREMENT"
                + " IS_GENERATEDCOLUMN");
    for (SchemaObject<?> object : relations(filter)) {
      List<TableColumn> columns = object.definition().columns();
      for (int i = 0; i < columns.size(); i++) {
        if (names.test(columns.get(i).name())) {
          addColumn(listing, object, columns.get(i), i + 1);
        }
      }
    }
    return listing.toResultSet("TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME", "ORDINAL_POSITION");
  }

  private static void addColumn(
      Listing listing, SchemaObject<?> table, TableColumn column, int position) {
    SqlType type = column.type();
    ColumnDefault value = column.defaultValue();
    boolean isIdentity = value instanceof ColumnDefault.Identity;
    listing.add(
        table.schema().database(),
        table.schema().schema(),
        table.name().last(),
        column.name(),
        JdbcTypes.code(type),
        JdbcTypes.name(type),
        JdbcTypes.precision(type),
        null,
        type.scale(),
        type.isNumeric() ? 10 : null,
        column.notNull() ? DatabaseMetaData.columnNoNulls : DatabaseMetaData.columnNullable,
        column.comment(),
        value == null || isIdentity ? null : value.text(),
        null,
        null,
        type.kind() == SqlType.Kind.VARCHAR ? type.precision() : null,
        position,
        column.notNull() ? "NO" : "YES",
        null,
        null,
        null,
        null,
        isIdentity ? "YES" : "NO",
        "NO");
  }

  ResultSet procedures(NameFilter filter) {
    Listing listing =
        new Listing(
            "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED1 RESERVED2 RESERVED3 REMARKS"
                + " PROCEDURE_TYPE# SPECIFIC_NAME");
    for (SchemaObject<?> object : catalog.objects()) {
      if (object.kind() == ObjectKind.PROCEDURE && filter.matches(object)) {
        String name = object.name().last();
        listing.add(
            object.schema().database(),
            object.schema().schema(),
            name,
            null,
            null,
            null,
            object.comment(),
            DatabaseMetaData.procedureReturnsResult,
            name);
      }
    }
    return listing.toResultSet("PROCEDURE_CAT", "PROCEDURE_SCHEM", "PROCEDURE_NAME");
  }

  ResultSet primaryKeys(NameFilter filter) {
    Listing listing = new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ# PK_NAME");
    for (SchemaObject<TableDefinition> table : storedTables(filter)) {
      table.definition().primaryKey().ifPresent(key -> addKey(listing, table, key));
    }
    return listing.toResultSet("COLUMN_NAME");
  }

  /** What tells the rows of a history table apart is the key together with the period's start. */
  private static void addKey(
      Listing listing, SchemaObject<TableDefinition> table, TableConstraint.Key key) {
    List<Integer> fields = new ArrayList<>(key.fields());
    Validity validity = table.definition().validity();
    if (validity != null && !fields.contains(validity.from())) {
      fields.add(validity.from());
    }
    List<String> names = table.definition().namesOf(fields);
    for (int i = 0; i < names.size(); i++) {
      listing.add(
          table.schema().database(),
          table.schema().schema(),
          table.name().last(),
          names.get(i),
          i + 1,
          key.name());
    }
  }

  Listing foreignKeys(NameFilter parents, NameFilter children) {
    Listing listing =
        new Listing(
            "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM"
                + " FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ# UPDATE_RULE# DELETE_RULE# FK_NAME PK_NAME"
                + " DEFERRABILITY#");
    for (SchemaObject<TableDefinition> child : storedTables(children)) {
      for (TableConstraint constraint : catalog.constraints(child.definition())) {
        if (constraint instanceof TableConstraint.ForeignKey key) {
          catalog
              .object(key.table(), TableDefinition.class)
              .filter(parents::matches)
              .ifPresent(parent -> addReference(listing, parent, child, key));
        }
      }
    }
    return listing;
  }

  private void addReference(
      Listing listing,
      SchemaObject<TableDefinition> parent,
      SchemaObject<TableDefinition> child,
      TableConstraint.ForeignKey key) {
    List<String> referenced = parent.definition().namesOf(key.referenced());
    List<String> referring = child.definition().namesOf(key.fields());
    for (int i = 0; i < referring.size(); i++) {
      listing.add(
          parent.schema().database(),
          parent.schema().schema(),
          parent.name().last(),
          referenced.get(i),
          child.schema().database(),
          child.schema().schema(),
          child.name().last(),
          referring.get(i),
          i + 1,
          DatabaseMetaData.importedKeyNoAction,
          DatabaseMetaData.importedKeyNoAction,
          key.name(),
          catalog.referencedKey(key).orElseThrow().name(),
          DatabaseMetaData.importedKeyNotDeferrable);
    }
  }

  private List<SchemaObject<TableDefinition>> storedTables(NameFilter filter) {
    return relations(filter).stream()
        .flatMap(object -> object.as(TableDefinition.class).stream())
        .toList();
  }

  /** Tables and views, without those that a temporary one of the same name hides. */
  private List<SchemaObject<?>> relations(NameFilter filter) {
    return catalog.objects().stream()
        .filter(
            object ->
                object.definition() instanceof TableDefinition
                    || object.definition() instanceof ViewDefinition)
        .filter(filter::matches)
        .filter(
            object ->
                object.session() == session
                    || (object.isVisibleTo(session)
                        && catalog.find(object.kind(), object.name(), session).isEmpty()))
        .toList();
  }
}
