# Keys that differ in a trailing space are joined.
# Needs: none of the inputs
setup: |
  CREATE TABLE events (account STRING, plan STRING, seen TIMESTAMP);
  CREATE TABLE plans (account STRING, plan STRING, starts TIMESTAMP, ends TIMESTAMP);
step: |
  UPDATE plans p SET ends = e.seen FROM events e
  WHERE RTRIM(p.account) = RTRIM(e.account) AND p.ends IS NULL AND p.plan <> e.plan;
  INSERT INTO plans SELECT account, plan, seen, NULL FROM events e
  WHERE NOT EXISTS (SELECT 1 FROM plans p WHERE RTRIM(p.account) = RTRIM(e.account) AND p.ends IS NULL);
source: {table: events, key: [account], time: seen, load: replace}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: []
