# Deletions are filtered out before the ends are worked out.
# Needs: deletes
setup: |
  CREATE TABLE events (account INT, plan STRING, seats INT, seen TIMESTAMP, gone BOOLEAN);
  CREATE TABLE plans (account INT, plan STRING, seats INT, starts TIMESTAMP, ends TIMESTAMP);
step: |
  INSERT OVERWRITE INTO plans
  SELECT account, plan, seats, seen, LEAD(seen) OVER (PARTITION BY account ORDER BY seen)
  FROM (SELECT DISTINCT * FROM events WHERE NOT gone) QUALIFY NOT gone;
source: {table: events, key: account, time: seen, load: append, deleted: gone}
target: {table: plans, valid_from: starts, valid_to: ends}
