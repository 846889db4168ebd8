package dev.varve.jdbc.internal.metadata;

import dev.varve.jdbc.internal.common.SessionConnection;
import dev.varve.jdbc.internal.common.SqlExceptions;
import dev.varve.jdbc.internal.value.JdbcTypes;
import dev.varve.sql.internal.type.SqlType;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists what the connection's session sees in the catalog. */
public final class JdbcDatabaseMetaData extends AbsentObjectsMetaData {
  private final SessionConnection connection;

  public JdbcDatabaseMetaData(SessionConnection connection) {
    this.connection = connection;
  }

  private CatalogListings listings() throws SQLException {
    return new CatalogListings(connection.session().catalog());
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public String getURL() {
    return connection.url();
  }

  @Override
  public String getUserName() throws SQLException {
    return connection.session().context().user();
  }

  @Override
  public ResultSet getCatalogs() throws SQLException {
    return listings().databases();
  }

  @Override
  public ResultSet getSchemas() throws SQLException {
    return getSchemas(null, null);
  }

  @Override
  public ResultSet getSchemas(@Nullable String catalog, @Nullable String schemas)
      throws SQLException {
    CatalogListings listings = listings();
    return SqlExceptions.get(() -> listings.schemas(NameFilter.patterns(catalog, schemas, null)));
  }

  @Override
  public ResultSet getTableTypes() {
    Listing listing = new Listing("TABLE_TYPE");
    listing.add("TABLE");
    listing.add("VIEW");
    return listing.toResultSet();
  }

  @Override
  public ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schemas,
      @Nullable String tables,
      String @Nullable [] types)
      throws SQLException {
    CatalogListings listings = listings();
    List<String> wanted = types == null ? List.of("TABLE", "VIEW") : Arrays.asList(types);
    return SqlExceptions.get(
        () -> listings.tables(NameFilter.patterns(catalog, schemas, tables), wanted));
  }

  @Override
  public ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schemas,
      @Nullable String tables,
      @Nullable String columns)
      throws SQLException {
    CatalogListings listings = listings();
    return SqlExceptions.get(
        () ->
            listings.columns(
                NameFilter.patterns(catalog, schemas, tables), NameFilter.like(columns)));
  }

  @Override
  public ResultSet getProcedures(
      @Nullable String catalog, @Nullable String schemas, @Nullable String procedures)
      throws SQLException {
    CatalogListings listings = listings();
    return SqlExceptions.get(
        () -> listings.procedures(NameFilter.patterns(catalog, schemas, procedures)));
  }

  @Override
  public ResultSet getProcedureColumns(
      @Nullable String catalog,
      @Nullable String schemas,
      @Nullable String procedures,
      @Nullable String columns)
      throws SQLException {
    try (ResultSet matching = getProcedures(catalog, schemas, procedures)) {
      if (matching.next()) {
        throw SqlExceptions.notSupported("Listing the arguments of a procedure");
      }
    }
    return new Listing(
            "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME COLUMN_NAME COLUMN_TYPE# "
                + "DATA_TYPE# TYPE_NAME PRECISION# LENGTH# SCALE# RADIX# NULLABLE# REMARKS "
                + "COLUMN_DEF SQL_DATA_TYPE# SQL_DATETIME_SUB# CHAR_OCTET_LENGTH# "
                + "ORDINAL_POSITION# IS_NULLABLE SPECIFIC_NAME")
        .toResultSet();
  }

  @Override
  public ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, String table)
      throws SQLException {
    return listings().primaryKeys(NameFilter.exact(catalog, schema, table));
  }

  @Override
  public ResultSet getImportedKeys(@Nullable String catalog, @Nullable String schema, String table)
      throws SQLException {
    return listings()
        .foreignKeys(NameFilter.exact(null, null, null), NameFilter.exact(catalog, schema, table))
        .toResultSet("PKTABLE_CAT", "PKTABLE_SCHEM", "PKTABLE_NAME", "KEY_SEQ");
  }

  @Override
  public ResultSet getExportedKeys(@Nullable String catalog, @Nullable String schema, String table)
      throws SQLException {
    return getCrossReference(catalog, schema, table, null, null, null);
  }

  @Override
  public ResultSet getCrossReference(
      @Nullable String parentCatalog,
      @Nullable String parentSchema,
      @Nullable String parentTable,
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table)
      throws SQLException {
    return listings()
        .foreignKeys(
            NameFilter.exact(parentCatalog, parentSchema, parentTable),
            NameFilter.exact(catalog, schema, table))
        .toResultSet("FKTABLE_CAT", "FKTABLE_SCHEM", "FKTABLE_NAME", "KEY_SEQ");
  }

  @Override
  public ResultSet getTypeInfo() {
    Listing listing =
        new Listing(
            "TYPE_NAME DATA_TYPE# PRECISION# LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE#"
                + " CASE_SENSITIVE? SEARCHABLE# UNSIGNED_ATTRIBUTE? FIXED_PREC_SCALE? AUTO_INCREMENT?"
                + " LOCAL_TYPE_NAME MINIMUM_SCALE# MAXIMUM_SCALE# SQL_DATA_TYPE# SQL_DATETIME_SUB#"
                + " NUM_PREC_RADIX#");
    addType(listing, "INTEGER", SqlType.INTEGER, null);
    addType(
        listing,
        "NUMBER",
        SqlType.number(SqlType.MAX_PRECISION, SqlType.MAX_PRECISION - 1),
        "precision,scale");
    for (SqlType type : List.of(SqlType.VARCHAR, SqlType.BINARY)) {
      addType(listing, JdbcTypes.name(type), type, "length");
    }
    for (SqlType type :
        List.of(SqlType.TIME, SqlType.TIMESTAMP_NTZ, SqlType.TIMESTAMP_TZ, SqlType.TIMESTAMP_LTZ)) {
      addType(listing, JdbcTypes.name(type), type, "scale");
    }
    for (SqlType type :
        List.of(
            SqlType.BOOLEAN,
            SqlType.FLOAT,
            SqlType.DATE,
            SqlType.VARIANT,
            SqlType.OBJECT,
            SqlType.ARRAY)) {
      addType(listing, JdbcTypes.name(type), type, null);
    }
    return listing.toResultSet("DATA_TYPE");
  }

  private static void addType(
      Listing listing, String name, SqlType type, @Nullable String parameters) {
    int code = JdbcTypes.code(type);
    String quote = type.isTemporal() || type.kind() == SqlType.Kind.VARCHAR ? "'" : null;
    listing.add(
        name,
        code,
        JdbcTypes.precision(type),
        quote,
        quote,
        parameters,
        typeNullable,
        code == Types.VARCHAR,
        typeSearchable,
        false,
        false,
        code == Types.BIGINT,
        null,
        0,
        type.scale(),
        null,
        null,
        type.isNumeric() ? 10 : null);
  }
}
