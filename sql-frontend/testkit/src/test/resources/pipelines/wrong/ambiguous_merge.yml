# The MERGE fails when two rows match one.
# Needs: bursts
setup: |
  CREATE TABLE events (account INT, plan STRING, seats INT, seen TIMESTAMP);
  CREATE TABLE plans (account INT, plan STRING, seats INT, starts TIMESTAMP, ends TIMESTAMP);
step: |
  MERGE INTO plans p USING (SELECT account, seen FROM events) e ON p.account = e.account AND p.ends IS NULL
  WHEN MATCHED THEN UPDATE SET ends = e.seen;
  INSERT INTO plans SELECT account, plan, seats, seen, LEAD(seen) OVER (PARTITION BY account ORDER BY seen) FROM events;
source: {table: events, key: account, time: seen, load: replace}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: [bursts, repeats]
