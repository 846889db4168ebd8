package dev.varve.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.testing.JdbcRows;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MetaDataTest {
  private Connection db;
  private DatabaseMetaData meta;

  @BeforeEach
  void open() throws SQLException {
    db = DriverManager.getConnection("jdbc:varve:mem:");
    meta = db.getMetaData();
    db.createStatement()
        .execute(
            """
        CREATE TABLE shop (id INT AUTOINCREMENT PRIMARY KEY, name VARCHAR(20) DEFAULT 'x' COMMENT 'Its name');
        CREATE TABLE shop_sale (shop INT REFERENCES shop (id), amount NUMBER(10,2) NOT NULL) COMMENT = 'Sales';
        CREATE VIEW shops (label) AS SELECT name FROM shop;
        CREATE DATABASE other;
        CREATE TABLE other.public.dim (id INT, a DATE, b DATE, PERIOD FOR p (a, b), PRIMARY KEY (id, p WITHOUT OVERLAPS));
        USE SCHEMA varve.public;
        """);
  }

  @AfterEach
  void close() throws SQLException {
    db.close();
  }

  @Test
  void statesTheLongestNameThatItTakes() throws SQLException {
    String name = "t".repeat(meta.getMaxTableNameLength());
    Statement sql = db.createStatement();
    sql.execute("CREATE TABLE " + name + " (id INT)");

    assertThatThrownBy(() -> sql.execute("CREATE TABLE " + name + "s (id INT)"))
        .hasMessageContaining("255");
  }

  @Test
  void listsContainersAndTables() throws SQLException {
    assertThat(JdbcRows.of(meta.getCatalogs())).containsExactly("OTHER", "VARVE");
    assertThat(JdbcRows.of(meta.getSchemas("VARVE", "P%"))).containsExactly("PUBLIC | VARVE");
    assertThat(
            JdbcRows.of(
                meta.getTables("VARVE", null, "%", null), "TABLE_NAME", "TABLE_TYPE", "REMARKS"))
        .containsExactly("SHOP | TABLE | NULL", "SHOP_SALE | TABLE | Sales", "SHOPS | VIEW | NULL");
    assertThat(
            JdbcRows.of(
                meta.getTables(null, null, "SHOP\\_%", new String[] {"TABLE"}), "TABLE_NAME"))
        .containsExactly("SHOP_SALE");
  }

  @Test
  void listsColumns() throws SQLException {
    assertThat(
            JdbcRows.of(
                meta.getColumns("VARVE", "PUBLIC", null, null),
                "COLUMN_NAME",
                "TYPE_NAME",
                "COLUMN_SIZE",
                "DECIMAL_DIGITS",
                "IS_NULLABLE",
                "COLUMN_DEF",
                "IS_AUTOINCREMENT"))
        .containsExactly(
            "ID | NUMBER | 38 | 0 | NO | NULL | YES",
            "NAME | VARCHAR | 20 | 0 | YES | 'x' | NO",
            "LABEL | VARCHAR | 20 | 0 | YES | NULL | NO",
            "SHOP | NUMBER | 38 | 0 | YES | NULL | NO",
            "AMOUNT | NUMBER | 10 | 2 | NO | NULL | NO");
  }

  @Test
  void aTemporaryTableHidesThePermanentOne() throws SQLException {
    db.createStatement().execute("CREATE TEMPORARY TABLE shop (scratch INT)");

    assertThat(JdbcRows.of(meta.getColumns(null, null, "SHOP", null), "COLUMN_NAME"))
        .containsExactly("SCRATCH");
  }

  @Test
  void listsKeys() throws SQLException {
    String[] link = {"PKTABLE_NAME", "PKCOLUMN_NAME", "FKTABLE_NAME", "FKCOLUMN_NAME"};

    assertThat(JdbcRows.of(meta.getPrimaryKeys(null, null, "DIM"), "COLUMN_NAME", "KEY_SEQ"))
        .containsExactly("A | 2", "ID | 1");
    assertThat(JdbcRows.of(meta.getImportedKeys(null, null, "SHOP_SALE"), link))
        .containsExactly("SHOP | ID | SHOP_SALE | SHOP");
    assertThat(JdbcRows.of(meta.getExportedKeys(null, null, "SHOP"), link))
        .containsExactly("SHOP | ID | SHOP_SALE | SHOP");
  }

  @Test
  void everyListedTypeCanBeDeclared() throws SQLException {
    for (String type : JdbcRows.of(meta.getTypeInfo(), "TYPE_NAME")) {
      assertThat(JdbcRows.query(db, "SELECT NULL::" + type)).containsExactly("NULL");
    }
  }

  /** SQL clients call these wholesale on connecting. */
  @Test
  void everyMethodAnswers() throws Exception {
    for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
      Object[] defaults =
          Stream.of(method.getParameterTypes())
              .map(type -> Array.get(Array.newInstance(type, 1), 0))
              .toArray();
      Object answer = method.invoke(meta, defaults);

      assertThat(answer).as(method.getName()).isNotNull();
      if (answer instanceof ResultSet rows) {
        assertThat(JdbcRows.of(rows)).doesNotContainNull();
      }
    }
  }

  @Test
  void aForeignKeyNamesItsParentKeyAndGoesWithIt() throws SQLException {
    try (Statement sql = db.createStatement()) {
      sql.execute(
          "CREATE TABLE up (id INT CONSTRAINT up_key PRIMARY KEY, n INT); CREATE TABLE down (id INT REFERENCES up)");
      assertThat(JdbcRows.of(meta.getImportedKeys(null, null, "DOWN"), "PK_NAME"))
          .containsExactly("UP_KEY");

      sql.execute("ALTER TABLE up DROP COLUMN id");
      assertThat(JdbcRows.of(meta.getImportedKeys(null, null, "DOWN"))).isEmpty();
    }
  }

  @Test
  void listsProcedures() throws SQLException {
    JdbcRows.query(
        db, "CREATE PROCEDURE load_day() RETURNS INT LANGUAGE SQL AS $$BEGIN RETURN 1; END$$");

    assertThat(JdbcRows.of(meta.getProcedures(null, "PUBLIC", "LOAD%"), "PROCEDURE_NAME"))
        .containsExactly("LOAD_DAY");
  }
}
