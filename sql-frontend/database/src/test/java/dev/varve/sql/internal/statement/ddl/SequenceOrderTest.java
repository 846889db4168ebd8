package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.Outcome;
import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;

class SequenceOrderTest {
  private final TestDatabase db = new TestDatabase();

  private Outcome sequences() {
    return db.check(
        "SELECT sequence_name, ordered, \"INCREMENT\" FROM information_schema.sequences");
  }

  @Test
  void defaultIsNoorderUnlessTheSessionSaysOtherwise() {
    db.run(
        """
        CREATE SEQUENCE a; CREATE SEQUENCE b ORDER; CREATE TABLE t (x INT AUTOINCREMENT);
        ALTER SESSION SET NOORDER_SEQUENCE_AS_DEFAULT = FALSE;
        CREATE SEQUENCE c; CREATE SEQUENCE d NOORDER; CREATE SEQUENCE e CLONE b;
        CREATE TABLE u (x INT IDENTITY, y INT IDENTITY NOORDER)
        """);

    sequences().returns("A | NO | 1", "B | YES | 1", "C | YES | 1", "D | NO | 1", "E | YES | 1");
    assertThat(db.rows("DESCRIBE TABLE t").get(0)).contains("INCREMENT 1 NOORDER");
    assertThat(db.rows("DESCRIBE TABLE u").get(0)).contains("INCREMENT 1 ORDER");
    assertThat(db.rows("DESCRIBE TABLE u").get(1)).contains("INCREMENT 1 NOORDER");
  }

  @Test
  void orderCanBeGivenUpButNotGained() {
    db.run("CREATE SEQUENCE s ORDER; ALTER SEQUENCE s SET ORDER; ALTER SEQUENCE s SET NOORDER");

    sequences().returns("S | NO | 1");
    db.check("ALTER SEQUENCE s SET ORDER").fails(INVALID_DEFINITION, "CREATE OR REPLACE");
  }

  @Test
  void createOrAlterKeepsTheCount() {
    db.run("CREATE OR ALTER SEQUENCE s START 5 INCREMENT 3; SELECT s.NEXTVAL");
    db.run("CREATE OR ALTER SEQUENCE s INCREMENT 10");

    db.check("SELECT s.NEXTVAL").returns("15");
    db.run("CREATE OR ALTER SEQUENCE s START 5");
    sequences().returns("S | NO | 1");
    db.check("CREATE OR ALTER SEQUENCE s START 6").fails(INVALID_OPTION, "cannot be changed");
  }

  @Test
  void reversedTiesRunNoorderBackwardsAndRepeatNothing() {
    db.run(
        "CREATE SEQUENCE s; CREATE SEQUENCE o ORDER; CREATE TABLE t (n INT, a INT, b INT, c INT AUTOINCREMENT)");
    db.session().instance().reverseTies(true);
    for (int n = 1; n <= 2; n++) {
      db.run("INSERT INTO t (n, a, b) SELECT " + n + ", s.NEXTVAL, o.NEXTVAL");
    }
    db.check("SELECT MAX_BY(n, a), MAX_BY(n, b), MAX_BY(n, c) FROM t").returns("1 | 2 | 1");

    for (boolean reversed : new boolean[] {false, true, false}) {
      db.session().instance().reverseTies(reversed);
      db.run("INSERT INTO t (a) SELECT s.NEXTVAL FROM TABLE(GENERATOR(ROWCOUNT => 1000))");
    }
    db.check("SELECT COUNT(DISTINCT a), COUNT(DISTINCT c) FROM t").returns("3002 | 3002");
  }
}
