package dev.varve.sql.internal.statement.show;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GetDdlTest {
  private final TestDatabase db = new TestDatabase();

  private static String ddl(TestDatabase in, String arguments) {
    return in.rows("SELECT GET_DDL(" + arguments + ")").get(0);
  }

  @Test
  void tableIsWrittenAsItIsNow() {
    db.run(
        """
        CREATE TRANSIENT TABLE dim (id INT AUTOINCREMENT PRIMARY KEY, gone INT, "it's" VARCHAR(5) DEFAULT 'a' COMMENT 'o''k');
        ALTER TABLE dim DROP COLUMN gone;
        ALTER TABLE dim ADD CONSTRAINT positive CHECK (id > 0)
        """);

    assertThat(ddl(db, "'view', 'dim'"))
        .isEqualTo(
            """
            create or replace TRANSIENT TABLE DIM (
            \tID NUMBER(38,0) NOT NULL autoincrement start 1 increment 1 noorder,
            \t"it's" VARCHAR(5) DEFAULT 'a' COMMENT 'o''k',
            \tprimary key (ID),
            \tconstraint POSITIVE check (id > 0)
            );""");
    assertThat(ddl(db, "'TABLE', 'public.dim', TRUE")).contains("TABLE VARVE.PUBLIC.DIM (");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'database', 'shop'", "'database', 'shop', TRUE"})
  void whatItWritesCreatesTheSameObjects(String arguments) {
    db.run(
        """
        CREATE DATABASE shop COMMENT = 'back\\\\slash';
        CREATE SEQUENCE ids START 5 INCREMENT 2 ORDER;
        CREATE TABLE t (id INT DEFAULT ids.NEXTVAL UNIQUE RELY, city STRING COLLATE 'en-ci', ts TIMESTAMP) COMMENT = 'raw';
        CREATE TABLE child (id INT REFERENCES t (id));
        CREATE TABLE h (id INT, a TIMESTAMP_LTZ, b TIMESTAMP_LTZ, PERIOD FOR p (a, b), PRIMARY KEY (id, p WITHOUT OVERLAPS))
          WITH (open_end = '9999-12-31', ties = 'last', repeats = 'keep');
        CREATE VIEW v (n COMMENT 'count') AS SELECT COUNT(*) FROM t;
        CREATE STREAM s ON TABLE t APPEND_ONLY = TRUE;
        CREATE SNAPSHOT snap WITH (unique_key = ('id'), strategy = 'timestamp', updated_at = 'ts',
          snapshot_meta_column_names = (dbt_valid_to = 'until')) AS SELECT * FROM t;
        CREATE DYNAMIC TABLE d TARGET_LAG = '5 minutes' WAREHOUSE = w AS SELECT id FROM t;
        CREATE DYNAMIC TABLE e (id INT) TARGET_LAG = DOWNSTREAM WAREHOUSE = w
          REFRESH USING (INSERT INTO SELF SELECT id FROM t CHANGES(INFORMATION => APPEND_ONLY));
        CREATE TASK root WAREHOUSE = w SCHEDULE = '5 minutes' WHEN SYSTEM$STREAM_HAS_DATA('s') AS BEGIN SELECT 1; END;
        CREATE TASK next COMMENT = 'second' AFTER root AS SELECT 2;
        CREATE TASK last FINALIZE = root AS SELECT 3;
        CREATE FILE FORMAT f FIELD_DELIMITER = '|' SKIP_HEADER = 1 NULL_IF = ('', 'n/a') ESCAPE_UNENCLOSED_FIELD = NONE;
        CREATE PIPE p AS COPY INTO t FROM @%t
        """);
    String written = ddl(db, arguments);

    assertThat(ddl(new TestDatabase().run(written), arguments)).isEqualTo(written);
    assertThat(written)
        .contains(
            "start with 5 increment by 2 order",
            "COLLATE 'en-ci'",
            "references SHOP.PUBLIC.T(ID)",
            "repeats = 'keep'",
            "append_only = true",
            "target_lag='5 minutes'",
            "after SHOP.PUBLIC.ROOT",
            "SKIP_HEADER = 1");
  }

  @Test
  void procedureIsNamedWithItsTypesAndComesBack() {
    db.run(
        "CREATE PROCEDURE p(s VARCHAR, n INT DEFAULT 1 + 1) RETURNS VARCHAR COMMENT = 'c' AS BEGIN RETURN s || '-' || n; END");
    db.run(
        "CREATE PROCEDURE p(d DATE) RETURNS FLOAT LANGUAGE JAVASCRIPT EXECUTE AS CALLER AS $$ return 'ab'.length $$");
    String one = db.rows("SELECT GET_DDL('PROCEDURE', 'p(STRING, NUMBER)')").get(0);
    assertThat(one).contains("DEFAULT 1 + 1").doesNotContain("JAVASCRIPT");

    db.run(db.rows("SELECT GET_DDL('SCHEMA', 'public')").get(0));
    db.check("CALL p('a')").returns("a-2");
    assertThat(db.rows("SELECT GET_DDL('PROCEDURE', 'p(DATE)')").get(0)).contains("AS CALLER");
    db.check("SELECT GET_DDL('PROCEDURE', 'p')").fails(ErrorCode.INVALID_ARGUMENT, "types");
  }
}
