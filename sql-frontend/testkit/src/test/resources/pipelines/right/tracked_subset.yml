# Only the plan starts a version. The step creates the target.
setup: |
  CREATE TABLE events (account INT, plan STRING, seats INT, seen TIMESTAMP, gone BOOLEAN);
step: |
  APPLY CHANGES INTO plans FROM events KEYS (account) APPLY AS DELETE WHEN gone SEQUENCE BY seen
    COLUMNS * EXCEPT (seen, gone) STORED AS SCD TYPE 2 TRACK HISTORY ON plan;
source: {table: events, key: account, time: seen, load: replace, deleted: gone}
target: {table: plans, valid_from: valid_from, valid_to: valid_to, track: [plan]}
