# One part of the key spills into the other.
# Needs: none of the inputs
setup: |
  CREATE TABLE events (region INT, account INT, plan STRING, seen TIMESTAMP);
  CREATE TABLE plans (region INT, account INT, plan STRING, starts TIMESTAMP, ends TIMESTAMP);
step: |
  UPDATE plans p SET ends = e.seen FROM events e
  WHERE p.region * 1000 + p.account = e.region * 1000 + e.account AND p.ends IS NULL AND p.plan <> e.plan;
  INSERT INTO plans SELECT region, account, plan, seen, NULL FROM events e
  WHERE NOT EXISTS (SELECT 1 FROM plans p WHERE p.region * 1000 + p.account = e.region * 1000 + e.account AND p.ends IS NULL);
source: {table: events, key: [region, account], time: seen, load: replace}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: []
