-- Breaks: late, replay
-- Says: in load time
CREATE TABLE batch (id INT, town STRING, updated TIMESTAMP_NTZ);
CREATE TABLE towns (id INT, town STRING, updated TIMESTAMP_NTZ, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ);
CREATE VIEW newest AS SELECT * FROM batch QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY updated DESC) = 1;
MERGE INTO towns t
USING (
  SELECT id AS match_id, * FROM newest
  UNION ALL
  SELECT NULL, n.* FROM newest n JOIN towns t ON t.id = n.id AND t.ends IS NULL WHERE t.town IS DISTINCT FROM n.town) s
ON t.id = s.match_id AND t.ends IS NULL
WHEN MATCHED AND t.town IS DISTINCT FROM s.town THEN UPDATE SET ends = SYSDATE()
WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.town, s.updated, SYSDATE(), NULL);
TRUNCATE batch;
