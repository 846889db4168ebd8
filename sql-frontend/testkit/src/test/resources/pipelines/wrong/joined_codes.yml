# A code that moves to the other column is lost.
# Needs: none of the inputs
setup: |
  CREATE TABLE events (account INT, tax CHAR(1), risk CHAR(1), seen TIMESTAMP);
  CREATE TABLE plans (account INT, tax CHAR(1), risk CHAR(1), starts TIMESTAMP, ends TIMESTAMP);
step: |
  UPDATE plans p SET ends = e.seen FROM events e
  WHERE p.account = e.account AND p.ends IS NULL AND p.tax || p.risk <> e.tax || e.risk;
  INSERT INTO plans SELECT account, tax, risk, seen, NULL FROM events e
  WHERE NOT EXISTS (SELECT 1 FROM plans p WHERE p.account = e.account AND p.ends IS NULL);
source: {table: events, key: account, time: seen, load: replace}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: []
