# A second key at the newest instant falls under the watermark.
# Needs: none of the inputs
setup: |
  CREATE TABLE log (account INT, plan STRING, seats INT, seen TIMESTAMP);
  CREATE TABLE plans (account INT, plan STRING, seats INT, starts TIMESTAMP, ends TIMESTAMP);
step: |
  CREATE OR REPLACE TABLE events AS
  SELECT * FROM log WHERE seen > (SELECT NVL(MAX(starts), '1900-01-01') FROM plans);
  UPDATE plans p SET ends = e.seen FROM events e
  WHERE p.account = e.account AND p.ends IS NULL
    AND (p.plan IS DISTINCT FROM e.plan OR p.seats IS DISTINCT FROM e.seats);
  INSERT INTO plans SELECT account, plan, seats, seen, NULL FROM events e
  WHERE NOT EXISTS (SELECT 1 FROM plans p WHERE p.account = e.account AND p.ends IS NULL);
source: {table: log, key: account, time: seen, load: append}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: []
