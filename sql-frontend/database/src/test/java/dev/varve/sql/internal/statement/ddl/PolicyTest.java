package dev.varve.sql.internal.statement.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyTest {
  private final TestDatabase db = new TestDatabase();

  @BeforeEach
  void protectTable() {
    db.run(
        """
        CREATE TABLE managers (role VARCHAR, region VARCHAR); INSERT INTO managers VALUES ('CLERK', 'EU');
        CREATE MASKING POLICY hide AS (s VARCHAR) RETURNS VARCHAR -> IFF(CURRENT_ROLE() = 'BOSS', s, '*******') COMMENT = 'names';
        CREATE ROW ACCESS POLICY own AS (r VARCHAR) RETURNS BOOLEAN ->
          CURRENT_ROLE() = 'BOSS' OR EXISTS (SELECT 1 FROM managers WHERE role = CURRENT_ROLE() AND region = r);
        CREATE TABLE t (id INT, name VARCHAR(3) WITH MASKING POLICY hide, region VARCHAR) WITH ROW ACCESS POLICY own ON (region);
        CREATE STREAM s ON TABLE t;
        INSERT INTO t VALUES (1, 'Ann', 'EU'), (2, 'Bob', 'US'); SET filled = LAST_QUERY_ID();
        USE ROLE clerk
        """);
  }

  private void assertStored(String... rows) {
    db.run("USE ROLE boss");
    db.check("SELECT * FROM t ORDER BY id").returns(rows);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t",
        "s",
        "v",
        "copy",
        "other.t",
        "t AT (STATEMENT => $filled)",
        "t CHANGES (INFORMATION => DEFAULT) BEFORE (STATEMENT => $filled)"
      })
  void everyWayOfReadingObeys(String source) {
    db.run(
        "CREATE VIEW v AS SELECT * FROM t; CREATE TABLE copy CLONE t; CREATE SCHEMA other CLONE public; USE SCHEMA public");

    db.check("SELECT id, name FROM " + source).returns("1 | *******");
    db.check("SELECT COUNT(*) FROM " + source + " WHERE name = 'Ann'").returns("0");
    db.run("USE ROLE boss");
    db.check("SELECT id, name FROM " + source + " ORDER BY id").returns("1 | Ann", "2 | Bob");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE t SET id = id + 10",
        "UPDATE t SET id = id + 10 WHERE name = '*******'",
        "MERGE INTO t USING (VALUES (1), (2)) u ON id = column1 WHEN MATCHED THEN UPDATE SET id = id + 10"
      })
  void updateReachesVisibleRowsAndKeepsWhatIsMasked(String statement) {
    db.run(statement);

    assertStored("2 | Bob | US", "11 | Ann | EU");
  }

  @Test
  void deleteSparesHiddenRows() {
    db.run("DELETE FROM t");

    assertStored("2 | Bob | US");
  }

  @Test
  void virtualColumnSeesTheMask() {
    db.run("ALTER TABLE t ADD initial VARCHAR AS (LEFT(name, 1))");

    db.check("SELECT initial FROM t").returns("*");
  }

  @Test
  void viewsAndDynamicTablesTakeTheirOwn() {
    db.run(
        """
        CREATE VIEW v (role WITH MASKING POLICY hide, region) WITH ROW ACCESS POLICY own ON (region) AS SELECT * FROM managers;
        CREATE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM AS SELECT * FROM managers;
        ALTER DYNAMIC TABLE d MODIFY COLUMN role SET MASKING POLICY hide;
        ALTER DYNAMIC TABLE d ADD ROW ACCESS POLICY own ON (region);
        INSERT INTO managers VALUES ('AGENT', 'US'); ALTER DYNAMIC TABLE d REFRESH;
        CREATE OR ALTER VIEW v AS SELECT region, role FROM managers
        """);

    db.check("SELECT v.role, d.role FROM v, d").returns("******* | *******");
    db.run("USE ROLE boss");
    db.check("SELECT role FROM d ORDER BY role").returns("AGENT", "CLERK");
  }

  @Test
  void changeOfPolicyReachesAQueryThatRanBefore() {
    String query = "SELECT name FROM t ORDER BY id";
    db.check(query).returns("*******");
    db.run(
        "ALTER MASKING POLICY hide SET BODY -> LOWER(s); ALTER MASKING POLICY hide RENAME TO lower");
    db.check(query).returns("ann");
    db.run(
        """
        ALTER TABLE t DROP ROW ACCESS POLICY own;
        CREATE MASKING POLICY odd AS (s VARCHAR, n INT) RETURNS VARCHAR -> IFF(n = 1, s, CURRENT_SCHEMA());
        ALTER TABLE t ALTER COLUMN name SET MASKING POLICY odd USING (name, id) FORCE;
        DROP MASKING POLICY lower
        """);
    db.check(query).returns("Ann", "PUBLIC");
    db.run("ALTER TABLE t MODIFY COLUMN name UNSET MASKING POLICY");
    db.check(query).returns("Ann", "Bob");
  }

  @Test
  void policyThatCannotBeRunStopsReads() {
    db.run("ALTER MASKING POLICY hide SET BODY -> IFF(IS_ROLE_IN_SESSION('BOSS'), s, NULL)");

    db.check("SELECT * FROM t").fails(ErrorCode.NOT_SUPPORTED, "masking policy");
  }

  @Test
  void policyThatWentWithItsSchemaStopsReads() {
    db.run(
        """
        CREATE SCHEMA rules; CREATE ROW ACCESS POLICY everyone AS (n INT) RETURNS BOOLEAN -> TRUE; USE SCHEMA public;
        ALTER TABLE t DROP ROW ACCESS POLICY own, ADD ROW ACCESS POLICY rules.everyone ON (id); DROP SCHEMA rules
        """);

    db.check("SELECT id FROM t").fails(ErrorCode.INVALID_STATE, "DROP ALL ROW ACCESS POLICIES");
    db.run("ALTER TABLE t DROP ALL ROW ACCESS POLICIES");
    db.check("SELECT COUNT(*) FROM t").returns("2");
  }

  @Test
  void currentSchemaInAViewIsTheViews() {
    db.run("CREATE VIEW v AS SELECT CURRENT_SCHEMA() AS s; CREATE SCHEMA other");

    db.check("SELECT s, CURRENT_SCHEMA() FROM public.v").returns("PUBLIC | OTHER");
  }

  @Test
  void catalogShowsThem() {
    assertThat(db.rows("SHOW MASKING POLICIES"))
        .singleElement()
        .asString()
        .contains("HIDE", "MASKING_POLICY", "names");
    assertThat(db.rows("SHOW ROW ACCESS POLICIES")).singleElement().asString().contains("OWN");
    assertThat(db.rows("DESCRIBE MASKING POLICY hide").get(0)).contains("IFF(CURRENT_ROLE()");
    assertThat(db.rows("DESCRIBE TABLE t").get(1)).contains("PUBLIC.HIDE");
    assertThat(db.rows("SELECT GET_DDL('POLICY', 'own')").get(0)).contains("row access policy OWN");

    String schema = db.rows("SELECT GET_DDL('SCHEMA', 'public')").get(0);
    db.run(schema);
    assertThat(db.rows("SELECT GET_DDL('SCHEMA', 'public')")).containsExactly(schema);
    assertThat(schema).contains("WITH MASKING POLICY", "OWN ON (REGION)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      DROP MASKING POLICY hide | INVALID_STATE | attached to
      CREATE OR REPLACE MASKING POLICY hide AS (s VARCHAR) RETURNS VARCHAR -> s | INVALID_STATE | attached to
      CREATE MASKING POLICY p AS (d DATE) RETURNS VARCHAR -> 'x' | TYPE_MISMATCH | must return DATE
      CREATE MASKING POLICY p AS (d DATE) RETURNS DATE -> e | UNKNOWN_COLUMN | E
      ALTER TABLE t MODIFY COLUMN id SET MASKING POLICY hide | TYPE_MISMATCH | ID
      ALTER TABLE t MODIFY COLUMN region SET MASKING POLICY hide | INVALID_DEFINITION | EXEMPT_OTHER_POLICIES
      ALTER TABLE t ADD ROW ACCESS POLICY own ON (region) | ALREADY_EXISTS | already has
      ALTER TABLE t DROP COLUMN region | INVALID_DEFINITION | Take the policy off
      ALTER TAG pii SET MASKING POLICY hide | NOT_SUPPORTED | on a tag
      CREATE OR ALTER TABLE u (s VARCHAR MASKING POLICY hide) | NOT_SUPPORTED | CREATE OR ALTER
      CREATE MATERIALIZED VIEW m AS SELECT id FROM t | INVALID_DEFINITION | protects
      CREATE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM AS SELECT id FROM t | NOT_SUPPORTED | has a policy
      """)
  void refuses(String statement, ErrorCode code, String words) {
    db.check(statement).fails(code, words);
  }
}
