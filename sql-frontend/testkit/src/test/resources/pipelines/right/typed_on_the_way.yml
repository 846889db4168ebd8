# Raw text becomes numbers and dates, in a view.
setup: |
  CREATE TABLE events (account STRING, seats STRING, born STRING, note STRING, seen TIMESTAMP(0));
  CREATE VIEW plans AS
  SELECT account::INT AS account, seats::INT AS seats, born::DATE AS born, seen AS starts,
    LEAD(seen) OVER (PARTITION BY account ORDER BY seen) AS ends
  FROM (SELECT DISTINCT * FROM events);
source: {table: events, key: account, time: seen, load: append}
target: {table: plans, valid_from: starts, valid_to: ends, ignore: [note]}
