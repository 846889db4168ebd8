# Only the start of a long text is compared.
# Needs: none of the inputs
setup: |
  CREATE TABLE events (account INT, note VARCHAR(120), seen TIMESTAMP);
  CREATE TABLE plans (account INT, note VARCHAR(120), starts TIMESTAMP, ends TIMESTAMP);
step: |
  UPDATE plans p SET ends = e.seen FROM events e
  WHERE p.account = e.account AND p.ends IS NULL AND LEFT(p.note, 100) <> LEFT(e.note, 100);
  INSERT INTO plans SELECT account, note, seen, NULL FROM events e
  WHERE NOT EXISTS (SELECT 1 FROM plans p WHERE p.account = e.account AND p.ends IS NULL);
source: {table: events, key: [account], time: seen, load: replace}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: []
