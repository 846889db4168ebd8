package dev.varve.sql.internal.statement.show;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.Outcome;
import dev.varve.testing.TestDatabase;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShowTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE parent (id INT PRIMARY KEY, code VARCHAR(3) UNIQUE COMMENT 'short') COMMENT = 'top';
              CREATE TRANSIENT TABLE "child__tmp" (
                id INT AUTOINCREMENT, up INT REFERENCES parent, at_ TIMESTAMP DEFAULT CURRENT_TIMESTAMP(), CHECK (up > 0));
              CREATE TEMPORARY VIEW v AS SELECT code FROM parent;
              CREATE STREAM st ON TABLE parent APPEND_ONLY = TRUE;
              CREATE SEQUENCE seq START 5;
              INSERT INTO parent VALUES (1, 'a')
              """);

  /** Some columns of a listing, which are named in lower case. */
  private Outcome show(String statement, String... columns) {
    String list =
        Stream.of(columns).map(name -> '"' + name + '"').collect(Collectors.joining(", "));
    return db.run(statement).check("SELECT " + list + " FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))");
  }

  @Test
  void columnsStandWhereSnowflakeHasThem() {
    db.run("SHOW SEQUENCES")
        .check("SELECT $1, $4, $9 FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))")
        .returns("SEQ | 5 | ROLE");
    db.check(
            "SELECT $4, $35, $36, $41, $43 FROM information_schema.columns"
                + " WHERE table_name = 'child__tmp' AND ordinal_position = 1")
        .returns("ID | YES | BY DEFAULT | NO | NULL");
  }

  @Test
  void parametersOfAnObjectSayWhichLevelSetThem() {
    show("SHOW PARAMETERS LIKE 'DATA%' FOR TABLE parent", "value", "default").returns("1 | 1");
    db.run(
        """
        ALTER DATABASE varve SET MAX_DATA_EXTENSION_TIME_IN_DAYS = 20;
        ALTER SCHEMA public SET DATA_RETENTION_TIME_IN_DAYS = 3;
        ALTER TABLE parent SET DATA_RETENTION_TIME_IN_DAYS = 5
        """);
    show("SHOW PARAMETERS IN TABLE parent", "key", "value", "default", "level")
        .returns(
            "DATA_RETENTION_TIME_IN_DAYS | 5 | 1 | TABLE",
            "MAX_DATA_EXTENSION_TIME_IN_DAYS | 20 | 14 | DATABASE");
    show("SHOW PARAMETERS IN SCHEMA", "value", "level").returns("3 | SCHEMA", "20 | DATABASE");
    show("SHOW PARAMETERS IN DATABASE varve", "value").returns("1", "20");
    db.check("SHOW PARAMETERS IN TABLE missing").fails(UNKNOWN_OBJECT);
    db.check("SHOW PARAMETERS IN WAREHOUSE w").fails(NOT_SUPPORTED);
    db.run("CREATE SCHEMA warehouse; CREATE TABLE inside (id INT)");
    show("SHOW TABLES IN warehouse", "name").returns("INSIDE");
  }

  @Test
  void answersWhatDbtAsksAtStartUp() {
    show("show terse schemas in database VARVE limit 10000", "name")
        .returns("INFORMATION_SCHEMA", "PUBLIC");
    show(
            "show objects in VARVE.PUBLIC limit 10000",
            "database_name",
            "schema_name",
            "name",
            "kind",
            "is_dynamic",
            "is_iceberg")
        .returns(
            "VARVE | PUBLIC | PARENT | TABLE | N | N",
            "VARVE | PUBLIC | V | VIEW | N | N",
            "VARVE | PUBLIC | child__tmp | TABLE | N | N");
    show("show user functions in VARVE.PUBLIC", "catalog_name", "schema_name", "name", "is_builtin")
        .returnsNothing();
    db.check("show objects in VARVE.MISSING").fails(UNKNOWN_SCHEMA);
    db.check("describe table missing").fails(UNKNOWN_OBJECT, "does not exist or not authorized");
    show("show parameters like 'query_tag' in session", "key", "value")
        .returns("QUERY_TAG | (empty)");
  }

  @Test
  void describesColumns() {
    show("DESCRIBE TABLE parent", "name", "type", "null?", "primary key", "unique key", "comment")
        .returns("ID | NUMBER(38,0) | N | Y | N | NULL", "CODE | VARCHAR(3) | Y | N | Y | short");
    show("DESC TABLE v", "name", "type").returns("CODE | VARCHAR(3)");
    db.run("DESCRIBE VIEW information_schema.tables; SELECT '' AS \"name\", 1 AS \"type\"");
    show("DESC RESULT LAST_QUERY_ID()", "name").returns("name", "type");
  }

  @Test
  void filtersAndPages() {
    show("SHOW TABLES LIKE 'P_rent'", "name", "rows", "comment", "change_tracking")
        .returns("PARENT | 1 | top | ON");
    show("SHOW OBJECTS STARTS WITH 'c'", "name").returns("child__tmp");
    show("SHOW OBJECTS LIMIT 1 FROM 'PARENT'", "name").returns("V");
    db.check("SHOW TERSE TABLES")
        .hasColumns("created_on", "name", "kind", "database_name", "schema_name");
    db.connect().check("SHOW VIEWS").returnsNothing();
    db.check("SHOW TABELS").fails(NOT_SUPPORTED, "Did you mean TABLES?");
  }

  @Test
  void listsEveryKind() {
    show("SHOW STREAMS", "name", "table_name", "mode", "stale_after")
        .returns("ST | VARVE.PUBLIC.PARENT | APPEND_ONLY | 2026-01-15 00:00:00");
    show("DESCRIBE SEQUENCE seq", "next_value").returns("5");
    show("SHOW DATABASES", "name", "is_current").returns("VARVE | Y");
    show("SHOW COLUMNS IN v", "column_name", "data_type")
        .returns("CODE | {\"type\":\"TEXT\",\"length\":3,\"byteLength\":12,\"nullable\":true}");
    show("SHOW PRIMARY KEYS IN parent", "column_name", "key_sequence").returns("ID | 1");
    show("SHOW IMPORTED KEYS", "pk_column_name", "fk_column_name").returns("ID | UP");
    show("SET n = 1.5; SHOW VARIABLES", "name", "value", "type").returns("N | 1.5 | fixed");
    show("DROP TABLE parent; SHOW TABLES HISTORY LIKE 'parent'", "dropped_on")
        .returns("2026-01-01 00:00:00");
  }

  @Test
  void informationSchemaCanBeQueriedLikeAnyOther() {
    db.check(
            "SELECT table_name, table_type, is_transient, row_count FROM information_schema.tables")
        .returns(
            "PARENT | BASE TABLE | NO | 1",
            "V | VIEW | NO | NULL",
            "child__tmp | BASE TABLE | YES | 0");
    db.check(
            """
            SELECT column_name, data_type, is_identity, column_default, datetime_precision
            FROM varve.information_schema.columns WHERE table_name LIKE 'child%' ORDER BY ordinal_position
            """)
        .returns(
            "ID | NUMBER | YES | NULL | NULL",
            "UP | NUMBER | NO | NULL | NULL",
            "AT_ | TIMESTAMP_NTZ | NO | CURRENT_TIMESTAMP() | 9");
    db.check(
            """
            SELECT c.constraint_type, k.column_name, r.unique_constraint_name
            FROM information_schema.table_constraints c
            LEFT JOIN information_schema.key_column_usage k USING (constraint_name)
            LEFT JOIN information_schema.referential_constraints r USING (constraint_name)
            """)
        .returnsInAnyOrder(
            "PRIMARY KEY | ID | NULL",
            "UNIQUE | CODE | NULL",
            "FOREIGN KEY | UP | PARENT_PK",
            "CHECK | NULL | NULL");
    db.check("SELECT * FROM information_schema.tabels")
        .fails(NOT_SUPPORTED, "Did you mean TABLES?");
  }

  @ParameterizedTest
  @CsvSource({"databases, 1", "schemata, 2", "views, 1", "sequences, 1", "check_constraints, 1"})
  void everyOtherViewHasItsRows(String view, String count) {
    db.run("USE SCHEMA information_schema").check("SELECT COUNT(*) FROM " + view).returns(count);
  }

  @Test
  void explainShowsThePlanWithoutRunningIt() {
    assertThat(db.rows("EXPLAIN DELETE FROM parent WHERE id = 1"))
        .anyMatch(line -> line.contains("PARENT"));

    db.check("SELECT COUNT(*) FROM parent").returns("1");
  }

  @Test
  void historyListsDroppedSchemasAndDatabases() {
    String listed =
        "SELECT \"name\", \"is_current\", \"dropped_on\" IS NULL FROM TABLE(RESULT_SCAN())";
    db.run("CREATE SCHEMA s; CREATE OR REPLACE SCHEMA s; SHOW SCHEMAS HISTORY LIKE 's'");
    db.check(listed).returns("S | Y | true", "S | N | false");

    db.run("CREATE DATABASE d; DROP DATABASE d; SHOW DATABASES HISTORY");
    db.check(listed).returns("D | N | false", "VARVE | N | true");
  }

  @Test
  void aViewKeepsTheCommentsOfItsColumns() {
    db.run(
        "CREATE VIEW noted AS SELECT id FROM parent; COMMENT ON COLUMN noted.id IS 'key'; DESCRIBE VIEW noted");

    db.check("SELECT \"comment\" FROM TABLE(RESULT_SCAN())").returns("key");
    db.run(
        "CREATE OR REPLACE VIEW noted (a COMMENT 'one', b COMMENT 'two', c) AS SELECT 1, 2, 3; ALTER VIEW noted ALTER b UNSET COMMENT, COLUMN c COMMENT 'three'");
    db.check("SELECT comment FROM information_schema.columns WHERE table_name = 'NOTED'")
        .returns("one", "NULL", "three");
  }

  @Test
  void userProceduresAreAllProcedures() {
    db.run("CREATE PROCEDURE p() RETURNS INT LANGUAGE SQL AS $$BEGIN RETURN 1; END$$");

    assertThat(db.rows("SHOW USER PROCEDURES")).hasSize(1).isEqualTo(db.rows("SHOW PROCEDURES"));
  }
}
