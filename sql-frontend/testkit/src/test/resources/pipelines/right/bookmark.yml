# Reads CHANGES since a bookmark, which expires after a day.
setup: |
  CREATE TABLE accounts (account INT, plan STRING) CHANGE_TRACKING = TRUE;
  CREATE TABLE plans (account INT, plan STRING, starts TIMESTAMP, ends TIMESTAMP);
  SET mark = CURRENT_TIMESTAMP();
step: |
  SET now = SYSDATE();
  CREATE OR REPLACE TABLE news AS
  SELECT account, plan, METADATA$ACTION AS action FROM accounts CHANGES(INFORMATION => DEFAULT) AT(TIMESTAMP => $mark);
  SET mark = CURRENT_TIMESTAMP();
  UPDATE plans SET ends = $now WHERE ends IS NULL AND account IN (SELECT account FROM news);
  INSERT INTO plans SELECT account, plan, $now, NULL FROM news WHERE action = 'INSERT';
source: {table: accounts, key: account, load: upsert}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: [repeats, nulls, deletes, rerun, ties]
