# A change in the sixth decimal is lost.
# Needs: none of the inputs
setup: |
  CREATE TABLE events (account INT, rate NUMBER(6,6), seen TIMESTAMP);
  CREATE TABLE plans (account INT, rate NUMBER(6,6), starts TIMESTAMP, ends TIMESTAMP);
step: |
  UPDATE plans p SET ends = e.seen FROM events e
  WHERE p.account = e.account AND p.ends IS NULL AND ROUND(p.rate, 5) <> ROUND(e.rate, 5);
  INSERT INTO plans SELECT account, rate, seen, NULL FROM events e
  WHERE NOT EXISTS (SELECT 1 FROM plans p WHERE p.account = e.account AND p.ends IS NULL);
source: {table: events, key: [account], time: seen, load: replace}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: []
