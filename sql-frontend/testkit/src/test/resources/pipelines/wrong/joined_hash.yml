# Cells are joined without a separator.
# Needs: none of the inputs
setup: |
  CREATE TABLE events (account INT, plan STRING, seats INT, seen TIMESTAMP);
  CREATE TABLE plans (account INT, plan STRING, seats INT, starts TIMESTAMP, ends TIMESTAMP);
step: |
  UPDATE plans p SET ends = e.seen FROM events e
  WHERE p.account = e.account AND p.ends IS NULL
    AND (MD5(p.plan || p.seats) <> MD5(e.plan || e.seats));
  INSERT INTO plans SELECT account, plan, seats, seen, NULL FROM events e
  WHERE NOT EXISTS (SELECT 1 FROM plans p WHERE p.account = e.account AND p.ends IS NULL);
source: {table: events, key: account, time: seen, load: replace}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: [repeats]
