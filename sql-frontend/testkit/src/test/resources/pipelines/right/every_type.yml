# Every column type, a composite key and whole days.
setup: |
  CREATE TABLE events (region STRING(3), account NUMBER(4), price NUMBER(6,2), ratio FLOAT, active BOOLEAN NOT NULL, born DATE,
    opens TIME, paid TIMESTAMP_TZ, digest BINARY, extra VARIANT, "Order" STRING, seen DATE, gone BOOLEAN);
  CREATE TABLE plans (region STRING(3), account NUMBER(4), price NUMBER(6,2), ratio FLOAT, active BOOLEAN NOT NULL, born DATE,
    opens TIME, paid TIMESTAMP_TZ, digest BINARY, extra VARIANT, "Order" STRING, starts DATE, ends DATE);
step: |
  INSERT OVERWRITE INTO plans
  SELECT region, account, price, ratio, active, born, opens, paid, digest, extra, "Order", seen, LEAD(seen) OVER (PARTITION BY region, account ORDER BY seen)
  FROM (SELECT DISTINCT * FROM events) QUALIFY NOT gone;
source: {table: events, key: [region, account], time: seen, deleted: gone}
target: {table: plans, valid_from: starts, valid_to: ends}
