# The separator may occur in the data.
# Needs: markers
setup: |
  CREATE TABLE events (account INT, plan STRING, owner STRING, seen TIMESTAMP);
  CREATE TABLE plans (account INT, plan STRING, owner STRING, starts TIMESTAMP, ends TIMESTAMP);
step: |
  UPDATE plans p SET ends = e.seen FROM events e
  WHERE p.account = e.account AND p.ends IS NULL
    AND (CONCAT_WS('-', p.plan, p.owner) <> CONCAT_WS('-', e.plan, e.owner));
  INSERT INTO plans SELECT account, plan, owner, seen, NULL FROM events e
  WHERE NOT EXISTS (SELECT 1 FROM plans p WHERE p.account = e.account AND p.ends IS NULL);
source: {table: events, key: account, time: seen, load: replace}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: [markers]
