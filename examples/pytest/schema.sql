-- Runs once. Every test gets its own copy of the result.
CREATE TABLE feed (id INT, tier STRING, since DATE);
CREATE STREAM news ON TABLE feed;

CREATE TASK load SCHEDULE = '5 minutes' WHEN SYSTEM$STREAM_HAS_DATA('news') AS
  APPLY CHANGES INTO dim FROM (SELECT id, tier, since FROM news)
  KEYS (id) SEQUENCE BY since STORED AS SCD TYPE 2;
ALTER TASK load RESUME;
