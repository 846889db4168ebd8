# Right, unless the data holds the separator or the stand-in for NULL.
setup: |
  CREATE TABLE events (account INT, plan STRING, owner STRING, seen TIMESTAMP);
  CREATE TABLE plans (account INT, plan STRING, owner STRING, starts TIMESTAMP, ends TIMESTAMP);
step: |
  UPDATE plans p SET ends = e.seen FROM events e
  WHERE p.account = e.account AND p.ends IS NULL
    AND (MD5(NVL(p.plan, '^^') || '|' || NVL(p.owner, '^^')) <> MD5(NVL(e.plan, '^^') || '|' || NVL(e.owner, '^^')));
  INSERT INTO plans SELECT account, plan, owner, seen, NULL FROM events e
  WHERE NOT EXISTS (SELECT 1 FROM plans p WHERE p.account = e.account AND p.ends IS NULL);
source: {table: events, key: account, time: seen, load: replace}
target: {table: plans, valid_from: starts, valid_to: ends}
inputs: [repeats, nulls]
