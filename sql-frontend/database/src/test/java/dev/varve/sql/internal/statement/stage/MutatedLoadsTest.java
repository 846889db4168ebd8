package dev.varve.sql.internal.statement.stage;

import static dev.varve.sql.internal.error.ErrorCode.INTERNAL_ERROR;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.api.Instances;
import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.parser.Script;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.session.shared.DatabaseClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damages statements about stages a token at a time. The session can use only a scratch folder. */
class MutatedLoadsTest {
  private static final Pattern TOKEN =
      Pattern.compile("'[^']*'|(@|file:)[^\\s)]*|[\\w$]+|=>|::|\\S");

  private static final String SET_UP =
      """
      CREATE TABLE t (id INT, name VARCHAR(3));
      CREATE TABLE raw (v VARIANT);
      CREATE STORAGE INTEGRATION i TYPE = EXTERNAL_STAGE ENABLED = TRUE STORAGE_ALLOWED_LOCATIONS = ('s3://b/');
      CREATE FILE FORMAT f TYPE = CSV FIELD_DELIMITER = ',' NULL_IF = ('', 'x') SKIP_HEADER = 0;
      CREATE FILE FORMAT j TYPE = JSON STRIP_OUTER_ARRAY = TRUE;
      CREATE STAGE s FILE_FORMAT = (FORMAT_NAME = 'f') COPY_OPTIONS = (ON_ERROR = CONTINUE);
      CREATE STAGE e URL = 's3://b/in/' STORAGE_INTEGRATION = i CREDENTIALS = (AWS_KEY_ID = 'k');
      CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO t FROM @e PATTERN = '.*csv';
      PUT file://a.csv @s/csv/ AUTO_COMPRESS = FALSE OVERWRITE = TRUE;
      COPY INTO @s/json/ FROM (SELECT {'id': 1}) FILE_FORMAT = j OVERWRITE = TRUE;
      COPY INTO @s/parquet/x FROM (SELECT 1 AS id) FILE_FORMAT = (TYPE = PARQUET) HEADER = TRUE SINGLE = TRUE OVERWRITE = TRUE""";

  private static final String USES =
      """
      COPY INTO t FROM @s/csv FILES = ('a.csv') ON_ERROR = 'SKIP_FILE_50%' FORCE = TRUE PURGE = FALSE SIZE_LIMIT = 9;
      COPY INTO t (name, id) FROM (SELECT UPPER(x.$2), $1::INT FROM @s/csv x) TRUNCATECOLUMNS = TRUE;
      COPY INTO t FROM @s/json FILE_FORMAT = j MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE INCLUDE_METADATA = (name = METADATA$FILE_ROW_NUMBER);
      COPY INTO raw FROM @s/parquet FILE_FORMAT = (TYPE = PARQUET USE_LOGICAL_TYPE = TRUE);
      COPY INTO t FROM @s/csv VALIDATION_MODE = RETURN_ERRORS;
      COPY INTO @%t FROM t PARTITION BY name MAX_FILE_SIZE = 100 DETAILED_OUTPUT = TRUE;
      SELECT $1, $2, METADATA$FILENAME FROM @s (FILE_FORMAT => 'f', PATTERN => '.*csv');
      SELECT * FROM TABLE(INFER_SCHEMA(LOCATION => '@s/json', FILE_FORMAT => 'j', MAX_FILE_COUNT => 1));
      SELECT * FROM TABLE(COPY_HISTORY(TABLE_NAME => 't', START_TIME => '2026-01-01'));
      SELECT SYSTEM$PIPE_STATUS('p'), COUNT(*) FROM TABLE(VALIDATE(t, JOB_ID => '_last'));
      CREATE TABLE u USING TEMPLATE (SELECT [{'COLUMN_NAME': 'a', 'TYPE': 'TEXT', 'NULLABLE': TRUE}]);
      MOUNT '.' AT @e;
      GET @s/csv file://out PARALLEL = 2;
      REMOVE @~ PATTERN = '.*';
      ALTER PIPE p REFRESH PREFIX = 'a' MODIFIED_AFTER = '2025-12-31';
      ALTER PIPE p SET PIPE_EXECUTION_PAUSED = TRUE COMMENT = 'c';
      ALTER STAGE e SET URL = 's3://b/other' DIRECTORY = (ENABLE = TRUE);
      ALTER FILE FORMAT f SET ESCAPE = '0x5c' ENCODING = 'UTF8' DATE_FORMAT = 'YYYY';
      ALTER INTEGRATION i SET STORAGE_BLOCKED_LOCATIONS = ('s3://b/no');
      CREATE SCHEMA other CLONE public""";

  /** These find objects that were left in a bad state. */
  private static final String AFTERMATH =
      "ALTER CLOCK ADVANCE '1 minute'; SHOW STAGES; SHOW PIPES; SHOW FILE FORMATS; SHOW INTEGRATIONS; DESC STAGE s; DESC STAGE e; DESC INTEGRATION i; LIST @e";

  private static final ImmutableList<String> VALUES =
      ImmutableList.of(
          "0",
          "-1",
          "99999999999999999999",
          "''",
          "'x'",
          "NULL",
          "TRUE",
          "()",
          "(1, 2)",
          "(a = 1)",
          "$nope",
          "'@s'");

  private final Random random = new Random(Long.getLong("varve.seed", 1));
  private final List<String> faults = new ArrayList<>();

  @Test
  void everyOutcomeIsAResultOrAClearError(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("a.csv"), "1,a\nbad\n2,b\n");
    List<String> samples = statements(USES + ";" + SET_UP.replace("CREATE", "CREATE OR REPLACE"));
    Session ready =
        Instances.open(DatabaseClock.manual(Instant.parse("2026-01-01T00:00:00Z")))
            .openSession(FileAccess.within(folder));
    statements(SET_UP).forEach(ready::execute);
    samples.forEach(sql -> ready.fork().execute(sql));
    int databases = Integer.getInteger("varve.databases", 40);
    int succeeded = 0;
    for (int round = 0; round < databases; round++) {
      Session session = ready.fork();
      for (int i = 0; i < 20; i++) {
        succeeded += run(session, mutate(pick(samples), samples)) ? 1 : 0;
      }
      statements(AFTERMATH).forEach(sql -> run(session, sql));
    }

    assertThat(faults).isEmpty();
    assertThat(succeeded).as("mutants that ran to their end").isGreaterThan(databases * 2);
  }

  private boolean run(Session session, String sql) {
    try {
      session.execute(sql);
      return true;
    } catch (SqlError e) {
      if (e.code() == INTERNAL_ERROR || e.position() == null) {
        faults.add(sql + "\n  gave " + e.getMessage());
      }
      return false;
    }
  }

  private String mutate(String sql, List<String> samples) {
    List<String> tokens = tokens(sql);
    int at = random.nextInt(tokens.size());
    switch (random.nextInt(6)) {
      case 0 -> tokens.remove(at);
      case 1 -> Collections.swap(tokens, at, random.nextInt(tokens.size()));
      case 2 -> tokens.set(at, pick(tokens(pick(samples))));
      default -> {
        for (int i = 1; i < tokens.size(); i++) {
          boolean isValue = tokens.get(i - 1).startsWith("=") || tokens.get(i).startsWith("'");
          tokens.set(i, isValue && random.nextInt(3) == 0 ? pick(VALUES) : tokens.get(i));
        }
      }
    }
    return String.join(" ", tokens);
  }

  private static List<String> statements(String script) {
    return Lists.transform(Script.split(script), Script.Part::text);
  }

  private static List<String> tokens(String sql) {
    return new ArrayList<>(TOKEN.matcher(sql).results().map(match -> match.group()).toList());
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
