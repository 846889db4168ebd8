-- A stage is read by INSERT. The file's name is copied for auditing, and is no attribute.
-- Says: key doc:id
-- Says: not judged: origin
CREATE STAGE inbox FILE_FORMAT = (TYPE = JSON);
CREATE TABLE landing (doc VARIANT, origin STRING);
CREATE TABLE plans (id INT, plan STRING, origin STRING);
TRUNCATE TABLE landing;
INSERT INTO landing SELECT $1, METADATA$FILENAME FROM @inbox;
MERGE INTO plans p USING (SELECT $1:id::INT AS id, $1:plan::STRING AS plan, origin FROM landing) s ON p.id = s.id
WHEN MATCHED AND p.plan IS DISTINCT FROM s.plan THEN UPDATE SET plan = s.plan, origin = s.origin
WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.plan, s.origin);
