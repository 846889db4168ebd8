# The comparison leaves out one column of many.
# Needs: none of the inputs
setup: |
  CREATE TABLE events (region STRING(3), account NUMBER(4), price NUMBER(6,2), ratio FLOAT, active BOOLEAN NOT NULL, born DATE,
    opens TIME, paid TIMESTAMP_TZ, digest BINARY, extra VARIANT, "Order" STRING, seen TIMESTAMP);
  CREATE TABLE plans (region STRING(3), account NUMBER(4), price NUMBER(6,2), ratio FLOAT, active BOOLEAN NOT NULL, born DATE,
    opens TIME, paid TIMESTAMP_TZ, digest BINARY, extra VARIANT, "Order" STRING, starts TIMESTAMP, ends TIMESTAMP);
step: |
  UPDATE plans p SET ends = e.seen FROM events e
  WHERE p.region = e.region AND p.account = e.account AND p.ends IS NULL
    AND (HASH(p.price, p.ratio, p.active, p.born, p.paid, p.digest, p.extra, p."Order")
      <> HASH(e.price, e.ratio, e.active, e.born, e.paid, e.digest, e.extra, e."Order"));
  INSERT INTO plans SELECT region, account, price, ratio, active, born, opens, paid, digest, extra, "Order", seen, NULL FROM events e
  WHERE NOT EXISTS (SELECT 1 FROM plans p WHERE p.region = e.region AND p.account = e.account AND p.ends IS NULL);
source: {table: events, key: [region, account], time: seen, load: replace}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: [repeats, nulls]
