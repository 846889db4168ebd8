# The step moves the clock, and the schedule does the work.
setup: |
  CREATE TABLE events (account INT, plan STRING, seats INT, seen TIMESTAMP, gone BOOLEAN);
  CREATE DYNAMIC TABLE once TARGET_LAG = DOWNSTREAM WAREHOUSE = w AS SELECT DISTINCT * FROM events;
  CREATE DYNAMIC TABLE plans TARGET_LAG = '1 minute' WAREHOUSE = w AS
    SELECT account, plan, seats, seen AS starts, LEAD(seen) OVER (PARTITION BY account ORDER BY seen) AS ends
    FROM once QUALIFY NOT gone;
step: |
  ALTER CLOCK ADVANCE '2 minutes';
source: {table: events, key: account, time: seen, load: append, deleted: gone}
target: {table: plans, valid_from: starts, valid_to: ends}
