# Long account numbers are equal as doubles.
# Needs: none of the inputs
setup: |
  CREATE TABLE events (account BIGINT, plan STRING, seen TIMESTAMP);
  CREATE TABLE plans (account BIGINT, plan STRING, starts TIMESTAMP, ends TIMESTAMP);
step: |
  UPDATE plans p SET ends = e.seen FROM events e
  WHERE p.account::FLOAT = e.account::FLOAT AND p.ends IS NULL AND p.plan <> e.plan;
  INSERT INTO plans SELECT account, plan, seen, NULL FROM events e
  WHERE NOT EXISTS (SELECT 1 FROM plans p WHERE p.account::FLOAT = e.account::FLOAT AND p.ends IS NULL);
source: {table: events, key: [account], time: seen, load: replace}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: []
