# Other names and types, a constraint, a seeded row, a sentinel and a flag.
setup: |
  CREATE TABLE events (account INT, plan STRING CHECK (plan IN ('free', 'team', 'site')), seen TIMESTAMP_LTZ);
  CREATE TABLE plans (id STRING, name STRING, starts TIMESTAMP, ends TIMESTAMP, live CHAR);
  INSERT INTO plans VALUES ('1', 'unknown', '1900-01-01', '9999-12-31', 'Y');
step: |
  UPDATE plans p SET ends = e.seen, live = 'N' FROM events e WHERE p.id = e.account AND p.ends = '9999-12-31';
  INSERT INTO plans SELECT account, plan, seen, '9999-12-31', 'Y' FROM events;
source: {table: events, key: account, time: seen, load: replace}
target: {table: plans, valid_from: starts, valid_to: ends,
  open_end: 9999-12-31, is_current: live, columns: {account: id, plan: name}}
inputs: [repeats, nulls]
