-- Changes arrive through a pipe, and a log position orders them. Deletions leave a flagged row.
-- Says: key id, time lsn, deleted when kind = 'DELETE'
-- Says: type 1, a deletion leaves a row with gone = true
CREATE STAGE bucket;
CREATE TABLE landing (lsn NUMBER, kind STRING, id NUMBER, owner STRING, file STRING);
CREATE PIPE landing_pipe AUTO_INGEST = TRUE AS COPY INTO landing FROM @bucket;
CREATE STREAM landed ON TABLE landing APPEND_ONLY = TRUE;
CREATE TABLE cars (id NUMBER, owner STRING, lsn NUMBER, gone BOOLEAN, touched TIMESTAMP_LTZ);
CREATE TASK apply_cars SCHEDULE = '1 minute' WHEN SYSTEM$STREAM_HAS_DATA('landed') AS
MERGE INTO cars c
USING (SELECT * FROM landed QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY lsn DESC) = 1) s ON c.id = s.id
WHEN MATCHED AND s.lsn > c.lsn THEN
  UPDATE SET owner = IFF(kind = 'DELETE', c.owner, s.owner), lsn = s.lsn, gone = kind = 'DELETE', touched = CURRENT_TIMESTAMP()
WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.owner, s.lsn, kind = 'DELETE', CURRENT_TIMESTAMP());
