# A repeat does not move the time on, so an older change overtakes it.
# Needs: late, repeats
setup: |
  CREATE TABLE events (account INT, plan STRING, seen TIMESTAMP);
  CREATE TABLE plans (account INT, plan STRING, seen TIMESTAMP);
step: |
  MERGE INTO plans p
  USING (SELECT * FROM events QUALIFY ROW_NUMBER() OVER (PARTITION BY account ORDER BY seen DESC) = 1) e
  ON p.account = e.account
  WHEN MATCHED AND e.seen > p.seen AND e.plan IS DISTINCT FROM p.plan THEN UPDATE SET plan = e.plan, seen = e.seen
  WHEN NOT MATCHED THEN INSERT VALUES (e.account, e.plan, e.seen);
source: {table: events, key: account, time: seen, load: replace}
target: {table: plans, type: 1}
