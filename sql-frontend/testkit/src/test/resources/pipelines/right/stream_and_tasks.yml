# A graph of tasks reads a stream.
setup: |
  CREATE TABLE accounts (account INT, plan STRING, seats INT, seen TIMESTAMP);
  CREATE TABLE plans (account INT, plan STRING, seats INT, starts TIMESTAMP, ends TIMESTAMP);
  CREATE STREAM news ON TABLE accounts;
  CREATE TABLE staged LIKE accounts;
  ALTER TABLE staged ADD COLUMN action STRING;
  CREATE TASK z_stage SCHEDULE = '1 minute' WHEN SYSTEM$STREAM_HAS_DATA('news') AS
    INSERT OVERWRITE INTO staged SELECT account, plan, seats, SYSDATE(), METADATA$ACTION FROM news;
  CREATE TASK close_old AFTER z_stage AS
    UPDATE plans SET ends = (SELECT MAX(seen) FROM staged) WHERE ends IS NULL AND account IN (SELECT account FROM staged);
  CREATE TASK add_new AFTER close_old AS
    INSERT INTO plans SELECT account, plan, seats, seen, NULL FROM staged WHERE action = 'INSERT';
  ALTER TASK add_new RESUME;
  ALTER TASK close_old RESUME;
  ALTER TASK z_stage RESUME;
source: {table: accounts, key: account, time: seen, load: upsert}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: [repeats, nulls, deletes, rerun, ties]
