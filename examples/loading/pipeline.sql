-- From a file to a type 2 dimension, as on Snowflake:
--   bucket -> pipe -> landing table -> stream -> task -> JavaScript procedure -> dimension
--
-- Run it from the project's root:
--   ./varve run --clock 2026-03-01 examples/loading/pipeline.sql

CREATE FILE FORMAT export_format TYPE = CSV SKIP_HEADER = 1 FIELD_OPTIONALLY_ENCLOSED_BY = '"';
CREATE STAGE exports URL = 's3://example-bucket/customers/' FILE_FORMAT = export_format;

CREATE TABLE landing (id INT, name STRING, plan STRING, changed_at TIMESTAMP_NTZ, file STRING);
CREATE STREAM arrivals ON TABLE landing APPEND_ONLY = TRUE;

CREATE PIPE customer_pipe AUTO_INGEST = TRUE AS
  COPY INTO landing FROM (SELECT $1, $2, $3, $4, METADATA$FILENAME FROM @exports);

CREATE TABLE dim_customer (
  id INT, name STRING, plan STRING, valid_from TIMESTAMP_NTZ, valid_to TIMESTAMP_NTZ);

-- Rebuilds the versions of the customers that have new rows, so rows may come late or twice.
CREATE PROCEDURE load_dimension() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
  const run = sqlText => snowflake.execute({sqlText});
  const touched = 'id IN (SELECT id FROM arrivals)';
  run('BEGIN');
  try {
    run(`DELETE FROM dim_customer WHERE ${touched}`);
    const inserted = run(`
      INSERT INTO dim_customer
      SELECT id, name, plan, changed_at, LEAD(changed_at) OVER (PARTITION BY id ORDER BY changed_at)
      FROM (SELECT * FROM landing WHERE ${touched}
            QUALIFY HASH(name, plan) IS DISTINCT FROM
                    LAG(HASH(name, plan)) OVER (PARTITION BY id ORDER BY changed_at))`);
    run('COMMIT');
    inserted.next();
    return `${inserted.getColumnValue(1)} versions`;
  } catch (error) {
    run('ROLLBACK');
    throw error;
  }
$$;

CREATE TASK dimension_task SCHEDULE = '5 minutes' WHEN SYSTEM$STREAM_HAS_DATA('arrivals') AS
  CALL load_dimension();
ALTER TASK dimension_task RESUME;

-- The rest is the test. PUT stands in for the upload to the bucket, and the clock for waiting.

PUT file://examples/loading/exports/customers_2026-03-01.csv @exports;
ALTER CLOCK ADVANCE '2 days';

-- The file of 3 March is malformed, so the pipe skips it.
PUT file://examples/loading/exports/customers_2026-03-0?.csv @exports;
ALTER CLOCK ADVANCE '10 minutes';

SELECT file_name, status, row_count, first_error_message
FROM TABLE(INFORMATION_SCHEMA.COPY_HISTORY(
  TABLE_NAME => 'landing', START_TIME => DATEADD(day, -7, CURRENT_TIMESTAMP())));

SELECT * FROM dim_customer ORDER BY id, valid_from;
