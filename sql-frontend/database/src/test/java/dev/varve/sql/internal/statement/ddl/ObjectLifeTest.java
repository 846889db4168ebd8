package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.ACCESS_DENIED;
import static dev.varve.sql.internal.error.ErrorCode.ALREADY_EXISTS;
import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;
import static dev.varve.sql.internal.error.ErrorCode.INTERNAL_ERROR;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_PERIOD;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_SCHEMA;
import static dev.varve.sql.internal.error.ErrorCode.WRONG_OBJECT_TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;

/** What works alike on every kind of object: DROP, UNDROP, RENAME, SWAP and CLONE; and views. */
class ObjectLifeTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE SCHEMA s;
              CREATE SEQUENCE seq;
              CREATE TABLE t (id INT DEFAULT seq.NEXTVAL PRIMARY KEY, n INT);
              CREATE VIEW v AS SELECT * FROM t;
              CREATE STREAM st ON TABLE t;
              INSERT INTO t (n) VALUES (10)
              """);

  @Test
  void statementMustNameTheRightKind() {
    db.check("DROP TABLE IF EXISTS v").fails(WRONG_OBJECT_TYPE, "is a view, not a table").at(1, 22);
    db.check("CREATE OR REPLACE VIEW t AS SELECT 1 AS n").fails(ALREADY_EXISTS, "as a table");
    db.check("CREATE TABLE IF NOT EXISTS v (n INT)").fails(ALREADY_EXISTS, "as a view");
    db.check("DROP VIEW vv")
        .fails(UNKNOWN_OBJECT, "does not exist or not authorized", "Did you mean V?");
    db.check("DROP TABLE IF EXISTS no.such.thing")
        .returns("Drop statement executed successfully (THING already dropped).");
    db.check("CREATE SEQUENCE t").returns("Sequence T successfully created.");
    db.check("CREATE TABLE information_schema.x (n INT)").fails(ACCESS_DENIED);
  }

  @Test
  void undropRestoresTheLastDroppedTableIfItsNameIsFree() {
    db.run("CREATE OR REPLACE TABLE t AS SELECT 2 AS n");
    db.check("UNDROP TABLE t").fails(ALREADY_EXISTS);

    db.run("DROP TABLE t; UNDROP TABLE t; ALTER TABLE t RENAME TO newer; UNDROP TABLE t");
    db.check("SELECT t.n, newer.n FROM t, newer").returns("10 | 2");
    db.run("DROP TABLE t; ALTER CLOCK ADVANCE '25 hours'");
    db.check("UNDROP TABLE t").fails(UNKNOWN_OBJECT, "retention");
  }

  @Test
  void databaseIsDroppedAndRestoredWithItsContents() {
    db.run("DROP DATABASE varve");
    db.check("SELECT * FROM st").fails(UNKNOWN_SCHEMA, "Database VARVE");

    db.run("UNDROP DATABASE varve");
    db.check("SELECT n FROM st").returns("10");
  }

  @Test
  void restrictProtectsAForeignKeysParent() {
    db.run("CREATE TABLE public.child (id INT REFERENCES t)");

    db.check("DROP SCHEMA s RESTRICT").fails(INVALID_STATE, "CHILD_FK");
    db.run("DROP TABLE t CASCADE").check("SHOW IMPORTED KEYS").returnsNothing();
  }

  @Test
  void renamedSchemaTakesItsObjectsAndTheSessionAlong() {
    db.run(
        "CREATE DATABASE d; USE SCHEMA varve.s; ALTER SCHEMA s RENAME TO d.moved; INSERT INTO t (n) VALUES (20)");

    db.check("SELECT * FROM d.moved.v ORDER BY id").returns("1 | 10", "2 | 20");
    db.check("ALTER SCHEMA moved RENAME TO public").fails(ALREADY_EXISTS);
  }

  @Test
  void schemasSwapTheirContents() {
    db.run("ALTER SCHEMA s SWAP WITH public");

    db.check("SELECT n FROM public.v").returns("10");
    db.check("SHOW OBJECTS IN SCHEMA s").returnsNothing();
  }

  @Test
  void clonedSchemaRefersToItsOwnObjects() {
    db.run(
        "CREATE SCHEMA c CLONE s; INSERT INTO c.t (n) VALUES (20); INSERT INTO s.t (n) VALUES (30)");

    db.check("SELECT * FROM c.v ORDER BY id").returns("1 | 10", "2 | 20");
    db.check("SELECT n FROM c.st").returns("20");
    db.check("SELECT id, n FROM s.st ORDER BY id").returns("1 | 10", "2 | 30");
  }

  @Test
  void databaseCanBeClonedAsItWas() {
    db.run("SET mark = CURRENT_TIMESTAMP(); DELETE FROM t; CREATE TABLE later (n INT)");
    db.run("CREATE DATABASE d CLONE varve AT(TIMESTAMP => $mark)");

    db.check("SELECT n FROM d.s.v").returns("10");
    db.check("SELECT * FROM d.s.later").fails(UNKNOWN_OBJECT);
    db.run("DROP TABLE varve.s.t");
    db.run("CREATE DATABASE e CLONE varve AT(TIMESTAMP => $mark)");
    db.check("SELECT n FROM e.s.v").returns("10");
  }

  @Test
  void cloneOfThePastHoldsWhatWasDroppedOrReplacedSince() {
    db.run("CREATE VIEW early AS SELECT 0 AS n; DROP VIEW early; CREATE SEQUENCE q START 5");
    db.run("CREATE SCHEMA gone; CREATE TABLE u AS SELECT 3 AS n; SET mark = CURRENT_TIMESTAMP()");
    db.run("ALTER CLOCK ADVANCE '1 hour'; USE SCHEMA s; DROP SEQUENCE q; DROP SCHEMA gone");
    db.run("CREATE OR REPLACE VIEW v AS SELECT 1 AS n; CREATE OR REPLACE VIEW v AS SELECT 2 AS n");
    db.run("DROP TABLE t; UNDROP TABLE t; CREATE OR REPLACE TABLE t (other INT)");
    db.run("ALTER SCHEMA s RENAME TO r; CREATE SCHEMA later");

    db.run("CREATE DATABASE d CLONE varve AT(TIMESTAMP => $mark)");

    db.check("SELECT v.n, u.n, d.r.q.NEXTVAL FROM d.r.v, d.gone.u").returns("10 | 3 | 5");
    db.check("SELECT * FROM d.r.early").fails(UNKNOWN_OBJECT);
    db.check("USE SCHEMA d.later").fails(UNKNOWN_SCHEMA);
  }

  @Test
  void cloneOfThePastIsRefusedRatherThanLackAnything() {
    db.run("SET mark = CURRENT_TIMESTAMP(); ALTER TABLE t SET DATA_RETENTION_TIME_IN_DAYS = 0");
    String clone = "CREATE SCHEMA old CLONE s AT(TIMESTAMP => $mark)";

    db.run("DROP TABLE t").check(clone).fails(HISTORY_UNAVAILABLE, "rows are no longer kept");
    for (int i = 0; i < 1_000; i++) {
      db.run("CREATE OR REPLACE VIEW v AS SELECT 1 AS n");
    }
    db.check(clone).fails(HISTORY_UNAVAILABLE, "more than 1,000 objects were dropped");
    db.run("ALTER CLOCK ADVANCE '2 days'").check(clone).fails(HISTORY_UNAVAILABLE, "beyond its");
  }

  @Test
  void viewResolvesNamesInItsOwnSchema() {
    db.run(
        "USE SCHEMA public; CREATE TABLE t AS SELECT 99 AS n; CREATE VIEW s.w (m) AS SELECT n FROM t");

    db.check("SELECT m FROM s.w").returns("10");
  }

  @Test
  void viewKeepsTheColumnsThatItWasCreatedWith() {
    db.run("ALTER TABLE t ADD COLUMN extra INT");

    assertThat(db.check("SELECT * FROM v").error()).hasMessageContaining("VARVE.S.V");
    db.run("CREATE OR ALTER VIEW v AS SELECT * FROM t");
    db.check("SELECT * FROM v").hasColumns("ID", "N", "EXTRA");
  }

  @Test
  void viewCannotReadItself() {
    db.run("CREATE VIEW w AS SELECT * FROM v");

    db.check("CREATE OR REPLACE VIEW v AS SELECT * FROM w").fails(INVALID_DEFINITION, "itself");
    db.run("DROP VIEW v; ALTER TABLE w RENAME TO v");
    assertThat(db.check("SELECT * FROM v").error().code()).isNotEqualTo(INTERNAL_ERROR);
  }

  @Test
  void sequenceNeverGivesANumberBack() {
    db.run("BEGIN; INSERT INTO t (n) VALUES (0); ROLLBACK; ALTER SEQUENCE seq SET INCREMENT = 10");

    db.check("SELECT seq.NEXTVAL").returns("12");
  }

  @Test
  void droppedTablesGoWhereTheirSchemaGoes() {
    db.run(
        "CREATE SCHEMA a; CREATE TABLE x AS SELECT 1 AS n; DROP TABLE x; CREATE SCHEMA b; CREATE TABLE x AS SELECT 2 AS n; DROP TABLE x");
    db.run("ALTER SCHEMA a SWAP WITH b; ALTER DATABASE varve RENAME TO moved; UNDROP TABLE a.x");
    db.check("SELECT n FROM a.x").returns("2");

    db.run("CREATE OR REPLACE SCHEMA b").check("UNDROP TABLE b.x").fails(UNKNOWN_OBJECT);
    db.run("ALTER SCHEMA b RENAME TO c; UNDROP SCHEMA b; UNDROP TABLE b.x");
    db.check("SELECT n FROM b.x").returns("1");
  }

  @Test
  void aCloneAtATimestampHasNoTasks() {
    db.run(
        "CREATE TASK k AS SELECT 1; SET mark = CURRENT_TIMESTAMP(); CREATE SCHEMA old CLONE s AT(TIMESTAMP => $mark); CREATE SCHEMA new CLONE s");

    db.check("SHOW TASKS IN SCHEMA old").returnsNothing();
    assertThat(db.rows("SHOW TASKS IN SCHEMA new")).hasSize(1);
  }

  @Test
  void aDefaultIsNotRoundedIntoAPeriod() {
    db.run(
        "CREATE TABLE h (f DATE DEFAULT CURRENT_TIMESTAMP(), t DATE, id INT, PERIOD FOR p (f, t), PRIMARY KEY (id, p WITHOUT OVERLAPS))");
    db.run(
        "ALTER TABLE h ADD COLUMN n INT DEFAULT 1; INSERT INTO h (id) VALUES (1); ALTER CLOCK ADVANCE '1 hour'");

    db.check("INSERT INTO h (id) VALUES (2)").fails(INVALID_PERIOD, "finer than");
  }

  @Test
  void theCloneOfADynamicTableTakesALagOfItsOwn() {
    db.run(
        "CREATE DYNAMIC TABLE d TARGET_LAG = '5 minutes' AS SELECT n FROM t; CREATE DYNAMIC TABLE e CLONE d TARGET_LAG = DOWNSTREAM WAREHOUSE = w; SHOW DYNAMIC TABLES");

    db.check("SELECT \"name\", \"target_lag\" FROM TABLE(RESULT_SCAN())")
        .returns("D | 5 minutes", "E | DOWNSTREAM");
  }

  @Test
  void aSnapshotCannotBeClonedFromBeforeItsFirstRun() {
    db.run(
        "CREATE SNAPSHOT past WITH (unique_key = ('id'), strategy = 'check', check_cols = ('n')) AS SELECT * FROM t; SET mark = CURRENT_TIMESTAMP(); RUN SNAPSHOT past");

    db.check("CREATE TABLE old CLONE past AT(TIMESTAMP => $mark)")
        .fails(HISTORY_UNAVAILABLE, "no columns yet");
  }
}
