package dev.varve.jdbc.internal.metadata;

import java.sql.ResultSet;

/** The listings of what Varve does not have. Each is empty, with the columns that JDBC gives it. */
abstract class AbsentObjectsMetaData extends DatabaseCapabilities {
  @Override
  public ResultSet getColumnPrivileges(
      String catalog, String schema, String table, String columns) {
    return new Listing(
            "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME GRANTOR GRANTEE PRIVILEGE "
                + "IS_GRANTABLE")
        .toResultSet();
  }

  @Override
  public ResultSet getTablePrivileges(String catalog, String schemas, String tables) {
    return new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE")
        .toResultSet();
  }

  @Override
  public ResultSet getBestRowIdentifier(
      String catalog, String schema, String table, int scope, boolean nullable) {
    return new Listing(
            "SCOPE# COLUMN_NAME DATA_TYPE# TYPE_NAME COLUMN_SIZE# BUFFER_LENGTH# "
                + "DECIMAL_DIGITS# PSEUDO_COLUMN#")
        .toResultSet();
  }

  @Override
  public ResultSet getVersionColumns(String catalog, String schema, String table) {
    return new Listing(
            "SCOPE# COLUMN_NAME DATA_TYPE# TYPE_NAME COLUMN_SIZE# BUFFER_LENGTH# "
                + "DECIMAL_DIGITS# PSEUDO_COLUMN#")
        .toResultSet();
  }

  @Override
  public ResultSet getIndexInfo(
      String catalog, String schema, String table, boolean unique, boolean approximate) {
    return new Listing(
            "TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE? INDEX_QUALIFIER INDEX_NAME TYPE# "
                + "ORDINAL_POSITION# COLUMN_NAME ASC_OR_DESC CARDINALITY# PAGES# FILTER_CONDITION")
        .toResultSet();
  }

  @Override
  public ResultSet getUDTs(String catalog, String schemas, String names, int[] types) {
    return new Listing("TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME DATA_TYPE# REMARKS BASE_TYPE#")
        .toResultSet();
  }

  @Override
  public ResultSet getSuperTypes(String catalog, String schemas, String types) {
    return new Listing("TYPE_CAT TYPE_SCHEM TYPE_NAME SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME")
        .toResultSet();
  }

  @Override
  public ResultSet getSuperTables(String catalog, String schemas, String tables) {
    return new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME SUPERTABLE_NAME").toResultSet();
  }

  @Override
  public ResultSet getAttributes(String catalog, String schemas, String types, String attributes) {
    return new Listing(
            "TYPE_CAT TYPE_SCHEM TYPE_NAME ATTR_NAME DATA_TYPE# ATTR_TYPE_NAME ATTR_SIZE# "
                + "DECIMAL_DIGITS# NUM_PREC_RADIX# NULLABLE# REMARKS ATTR_DEF SQL_DATA_TYPE# "
                + "SQL_DATETIME_SUB# CHAR_OCTET_LENGTH# ORDINAL_POSITION# IS_NULLABLE "
                + "SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE#")
        .toResultSet();
  }

  @Override
  public ResultSet getClientInfoProperties() {
    return new Listing("NAME MAX_LEN# DEFAULT_VALUE DESCRIPTION").toResultSet();
  }

  @Override
  public ResultSet getFunctions(String catalog, String schemas, String functions) {
    return new Listing(
            "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE# SPECIFIC_NAME")
        .toResultSet();
  }

  @Override
  public ResultSet getFunctionColumns(
      String catalog, String schemas, String functions, String columns) {
    return new Listing(
            "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME COLUMN_NAME COLUMN_TYPE# DATA_TYPE# "
                + "TYPE_NAME PRECISION# LENGTH# SCALE# RADIX# NULLABLE# REMARKS "
                + "CHAR_OCTET_LENGTH# ORDINAL_POSITION# IS_NULLABLE SPECIFIC_NAME")
        .toResultSet();
  }

  @Override
  public ResultSet getPseudoColumns(String catalog, String schemas, String tables, String columns) {
    return new Listing(
            "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE# COLUMN_SIZE# "
                + "DECIMAL_DIGITS# NUM_PREC_RADIX# COLUMN_USAGE REMARKS CHAR_OCTET_LENGTH# "
                + "IS_NULLABLE")
        .toResultSet();
  }
}
