# The last arrival wins. The table numbers its rows itself.
setup: |
  CREATE TABLE events (account INT, plan STRING, seats INT, seen TIMESTAMP, gone BOOLEAN, arrival INT AUTOINCREMENT);
  CREATE TABLE plans (account INT, plan STRING, seats INT, starts TIMESTAMP, ends TIMESTAMP);
step: |
  INSERT OVERWRITE INTO plans
  SELECT account, plan, seats, seen, LEAD(seen) OVER (PARTITION BY account ORDER BY seen)
  FROM (SELECT * FROM events QUALIFY ROW_NUMBER() OVER (PARTITION BY account, seen ORDER BY arrival DESC) = 1) QUALIFY NOT gone;
source: {table: events, key: account, time: seen, load: append, deleted: gone}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: [late, replay, bursts, repeats, nulls, deletes, corrections]
