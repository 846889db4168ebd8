-- Breaks: retry
-- Says: the step died after the statement at src/test/resources/scripts/wrong/stream_outside_transaction.sql:8
CREATE TABLE events (id INT, town STRING, seen TIMESTAMP_NTZ);
CREATE STREAM news ON TABLE events APPEND_ONLY = TRUE;
CREATE TABLE touched (id INT);
CREATE TABLE towns (id INT, town STRING, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ);
CREATE TASK load_towns SCHEDULE = '5 minutes' AS BEGIN
  INSERT OVERWRITE INTO touched SELECT id FROM news;
  MERGE INTO towns t USING (
    SELECT *, LEAD(seen) OVER (PARTITION BY id ORDER BY seen) AS next
    FROM (SELECT DISTINCT * FROM events WHERE id IN (SELECT id FROM touched))) e
  ON t.id = e.id AND t.starts = e.seen
  WHEN MATCHED THEN UPDATE SET ends = next
  WHEN NOT MATCHED THEN INSERT VALUES (e.id, e.town, e.seen, next);
END;
