package dev.varve.jdbc.internal.metadata;

import dev.varve.jdbc.internal.value.JdbcTypes;
import dev.varve.sql.internal.api.CatalogView;
import dev.varve.sql.internal.api.ListedObject;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.type.SqlType;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.List;
import java.util.function.Predicate;

/** One state of the catalog as a session sees it, in the rows that JDBC prescribes. */
record CatalogListings(CatalogView catalog) {
  ResultSet databases() {
    Listing listing = new Listing("TABLE_CAT");
    for (QualifiedName container : catalog.containers()) {
      if (container.parts().size() == 1) {
        listing.add(container.parts().get(0));
      }
    }
    return listing.toResultSet("TABLE_CAT");
  }

  ResultSet schemas(NameFilter filter) {
    Listing listing = new Listing("TABLE_SCHEM TABLE_CATALOG");
    for (QualifiedName container : catalog.containers()) {
      String name = container.last();
      if (container.parts().size() == 2
          && filter.database().test(container.parts().get(0))
          && filter.schema().test(name)) {
        listing.add(name, container.parts().get(0));
      }
    }
    return listing.toResultSet("TABLE_CATALOG", "TABLE_SCHEM");
  }

  ResultSet tables(NameFilter filter, List<String> types) {
    Listing listing =
        new Listing(
            "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME"
                + " SELF_REFERENCING_COL_NAME REF_GENERATION");
    for (ListedObject object : relations(filter)) {
      String type = object.kind().name();
      if (types.contains(type)) {
        listing.add(
            object.database(), object.schema(), object.name().last(), type, object.comment());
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
    for (ListedObject object : relations(filter)) {
      List<ListedObject.Attribute> columns = object.columns();
      for (int i = 0; i < columns.size(); i++) {
        if (names.test(columns.get(i).name())) {
          addColumn(listing, object, columns.get(i), i + 1);
        }
      }
    }
    return listing.toResultSet("TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME", "ORDINAL_POSITION");
  }

  private static void addColumn(
      Listing listing, ListedObject table, ListedObject.Attribute column, int position) {
    SqlType type = column.type();
    listing.add(
        table.database(),
        table.schema(),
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
        column.defaultValue(),
        null,
        null,
        type.kind() == SqlType.Kind.VARCHAR ? type.precision() : null,
        position,
        column.notNull() ? "NO" : "YES",
        null,
        null,
        null,
        null,
        column.isIdentity() ? "YES" : "NO",
        "NO");
  }

  ResultSet procedures(NameFilter filter) {
    Listing listing =
        new Listing(
            "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED1 RESERVED2 RESERVED3 REMARKS"
                + " PROCEDURE_TYPE# SPECIFIC_NAME");
    for (ListedObject object : catalog.objects(filter::matches)) {
      if (object.kind() == ListedObject.Kind.PROCEDURE) {
        String name = object.name().last();
        listing.add(
            object.database(),
            object.schema(),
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
    for (ListedObject table : relations(filter)) {
      ListedObject.Key key = table.primaryKey();
      for (int i = 0; key != null && i < key.columns().size(); i++) {
        listing.add(
            table.database(),
            table.schema(),
            table.name().last(),
            key.columns().get(i),
            i + 1,
            key.name());
      }
    }
    return listing.toResultSet("COLUMN_NAME");
  }

  Listing foreignKeys(NameFilter parents, NameFilter children) {
    Listing listing =
        new Listing(
            "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM"
                + " FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ# UPDATE_RULE# DELETE_RULE# FK_NAME PK_NAME"
                + " DEFERRABILITY#");
    for (ListedObject child : relations(children)) {
      for (ListedObject.ForeignKey reference : child.foreignKeys()) {
        if (parents.matches(reference.parent())) {
          addReference(listing, child, reference);
        }
      }
    }
    return listing;
  }

  private static void addReference(
      Listing listing, ListedObject child, ListedObject.ForeignKey reference) {
    List<String> parent = reference.parent().parts();
    for (int i = 0; i < reference.key().columns().size(); i++) {
      listing.add(
          parent.get(0),
          parent.get(1),
          parent.get(2),
          reference.parentKey().columns().get(i),
          child.database(),
          child.schema(),
          child.name().last(),
          reference.key().columns().get(i),
          i + 1,
          DatabaseMetaData.importedKeyNoAction,
          DatabaseMetaData.importedKeyNoAction,
          reference.key().name(),
          reference.parentKey().name(),
          DatabaseMetaData.importedKeyNotDeferrable);
    }
  }

  /** Tables and views. */
  private List<ListedObject> relations(NameFilter filter) {
    return catalog.objects(filter::matches).stream()
        .filter(
            one -> one.kind() == ListedObject.Kind.TABLE || one.kind() == ListedObject.Kind.VIEW)
        .toList();
  }
}
