package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.CHECK_VIOLATION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlterTableTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE t (id NUMBER(5) PRIMARY KEY, name VARCHAR(3) DEFAULT 'x', n INT CHECK (n > 0));
              INSERT INTO t VALUES (100, 'a', NULL)
              """);

  @Test
  void columnThatIsAddedAgainIsANewOne() {
    db.run(
        "SET mark = CURRENT_TIMESTAMP(); ALTER TABLE t DROP COLUMN name; ALTER TABLE t ADD name DATE, k INT DEFAULT -1");
    db.run("INSERT INTO t (id, name) VALUES (2, '2026-02-02'); UPDATE t SET n = 5 WHERE id = 100");

    db.check("SELECT * FROM t ORDER BY id")
        .returns("2 | NULL | 2026-02-02 | -1", "100 | 5 | NULL | -1");
    db.check("SELECT * FROM t AT(TIMESTAMP => $mark)").returns("100 | NULL | NULL | -1");
  }

  @Test
  void typesChangeAsSnowflakeAllows() {
    db.run("ALTER TABLE t ALTER (name SET DATA TYPE VARCHAR(9), id TYPE NUMBER(3))");

    db.check("SELECT id, name FROM t").hasTypes("NUMBER(3,0)", "VARCHAR(9)");
  }

  @Test
  void constraintsComeAndGo() {
    db.run(
        """
        ALTER TABLE t ADD CONSTRAINT short CHECK (LENGTH(name) < 2);
        ALTER TABLE t RENAME CONSTRAINT short TO brief
        """);
    db.check("INSERT INTO t VALUES (1, 'ab', 1)").fails(CHECK_VIOLATION, "BRIEF");

    db.run(
        "ALTER TABLE t DROP CONSTRAINT brief; ALTER TABLE t DROP PRIMARY KEY; ALTER TABLE t ALTER id DROP NOT NULL");
    db.check("INSERT INTO t VALUES (NULL, 'ab', 1)").counts(1);
  }

  @Test
  void repeatedConditionalAddIsHarmless() {
    String add = "ALTER TABLE t ADD COLUMN IF NOT EXISTS k INT";

    db.run(add, add, "ALTER TABLE IF EXISTS nowhere.nothing ADD COLUMN k INT");
    db.check("SELECT * FROM t").hasColumns("ID", "NAME", "N", "K");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ADD a INT, name INT                          | ALREADY_EXISTS     | column NAME
          ADD a INT NOT NULL                           | NULL_NOT_ALLOWED   | Column A
          ADD a INT DEFAULT 1 + 1                      | INVALID_DEFINITION | literal
          ADD a INT AUTOINCREMENT                      | INVALID_DEFINITION | empty table
          DROP COLUMN name, nam                        | UNKNOWN_COLUMN     | NAM
          DROP COLUMN n                                | INVALID_DEFINITION | Constraint T_CK
          RENAME COLUMN n TO m                         | INVALID_DEFINITION | Constraint T_CK
          RENAME COLUMN id TO name                     | ALREADY_EXISTS     | column NAME
          ALTER name TYPE VARCHAR(2)                   | INVALID_DEFINITION | VARCHAR(3) to VARCHAR(2)
          ALTER id TYPE VARCHAR                        | INVALID_DEFINITION | cannot change
          ALTER id TYPE NUMBER(7, 2)                   | INVALID_DEFINITION | cannot change
          ALTER id TYPE NUMBER(2)                      | OUT_OF_RANGE       | 100
          ALTER name TYPE VARCHAR(9), n SET NOT NULL   | NULL_NOT_ALLOWED   | Column N
          ALTER id DROP NOT NULL                       | INVALID_DEFINITION | primary key
          ALTER n SET DEFAULT 1                        | INVALID_DEFINITION | default of N
          ADD CHECK (id < 100)                         | CHECK_VIOLATION    | id < 100
          ADD PRIMARY KEY (n)                          | INVALID_DEFINITION | already has
          DROP UNIQUE (id)                             | UNKNOWN_OBJECT     | no such key
          SET COMMENT = 'x' TIES = 'last'              | INVALID_OPTION     | TIES
          """)
  void refusedChangeLeavesNoTrace(String change, ErrorCode code, String message) {
    List<String> before = db.rows("DESCRIBE TABLE t");

    db.check("ALTER TABLE t " + change).fails(code, message);

    assertThat(db.rows("DESCRIBE TABLE t")).isEqualTo(before);
    db.check("SELECT * FROM t").returns("100 | a | NULL");
  }
}
