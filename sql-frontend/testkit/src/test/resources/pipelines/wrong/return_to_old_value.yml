# A value that a key has had before is dropped.
# Needs: none of the inputs
setup: |
  CREATE TABLE events (account INT, plan STRING, seats INT, seen TIMESTAMP);
  CREATE TABLE plans (account INT, plan STRING, seats INT, starts TIMESTAMP, ends TIMESTAMP);
step: |
  INSERT OVERWRITE INTO plans
  SELECT account, plan, seats, seen, LEAD(seen) OVER (PARTITION BY account ORDER BY seen)
  FROM (SELECT account, plan, seats, MIN(seen) AS seen FROM events GROUP BY ALL);
source: {table: events, key: account, time: seen, load: append}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: [late, bursts, replay]
