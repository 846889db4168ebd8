# A change of a cent is lost.
# Needs: none of the inputs
setup: |
  CREATE TABLE events (account INT, price NUMBER(8,2), seen TIMESTAMP);
  CREATE TABLE plans (account INT, price NUMBER(8,2), starts TIMESTAMP, ends TIMESTAMP);
step: |
  UPDATE plans p SET ends = e.seen FROM events e
  WHERE p.account = e.account AND p.ends IS NULL
    AND (ROUND(p.price, 1) <> ROUND(e.price, 1));
  INSERT INTO plans SELECT account, price, seen, NULL FROM events e
  WHERE NOT EXISTS (SELECT 1 FROM plans p WHERE p.account = e.account AND p.ends IS NULL);
source: {table: events, key: account, time: seen, load: replace}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: []
