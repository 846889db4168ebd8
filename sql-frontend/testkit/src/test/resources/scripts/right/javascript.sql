-- A JavaScript procedure, a processed flag and a log table.
-- Says: source inbox: key account, time sent
-- Says: target tiers: type 2 on [starts, ends)
CREATE TABLE inbox (account INT, tier STRING, sent TIMESTAMP_NTZ, done BOOLEAN DEFAULT FALSE);
CREATE TABLE tiers (account INT, tier STRING, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ);
CREATE TABLE runs (at_ TIMESTAMP_NTZ, note STRING);
CREATE PROCEDURE load_tiers() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
  const waiting = 'account IN (SELECT account FROM inbox WHERE NOT done)';
  for (const sqlText of [
    `DELETE FROM tiers WHERE ${waiting}`,
    `INSERT INTO tiers SELECT account, tier, sent, LEAD(sent) OVER (PARTITION BY account ORDER BY sent)
     FROM (SELECT DISTINCT account, tier, sent FROM inbox WHERE ${waiting})`,
    `UPDATE inbox SET done = TRUE`,
    `INSERT INTO runs SELECT SYSDATE(), 'done'`]) {
    snowflake.execute({sqlText});
  }
  return 'ok';
$$;
CREATE TASK nightly SCHEDULE = 'USING CRON 0 2 * * * UTC' AS CALL load_tiers();
