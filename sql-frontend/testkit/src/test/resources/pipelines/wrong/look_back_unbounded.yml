# Nothing promises that changes fall within the window.
# Needs: none of the inputs
setup: |
  CREATE TABLE events (account INT, plan STRING, seats INT, seen TIMESTAMP);
  CREATE TABLE plans (account INT, plan STRING, seats INT, starts TIMESTAMP, ends TIMESTAMP);
step: |
  MERGE INTO plans p USING (
    SELECT *, LEAD(seen) OVER (PARTITION BY account ORDER BY seen) AS next
    FROM (SELECT DISTINCT * FROM events
          WHERE account IN (SELECT account FROM events WHERE seen >= DATEADD(day, -90, SYSDATE())))) e
  ON p.account = e.account AND p.starts = e.seen
  WHEN MATCHED THEN UPDATE SET ends = e.next
  WHEN NOT MATCHED THEN INSERT VALUES (e.account, e.plan, e.seats, e.seen, e.next);
source: {table: events, key: account, time: seen, load: append}
target: {table: plans, valid_from: starts, valid_to: ends}
