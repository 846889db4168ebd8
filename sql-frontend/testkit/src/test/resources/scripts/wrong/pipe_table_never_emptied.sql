-- Breaks: in order
-- Says: each batch is appended
-- Says: AMBIGUOUS_MERGE
CREATE STAGE bucket;
CREATE TABLE landing (id INT, owner STRING);
CREATE PIPE landing_pipe AUTO_INGEST = TRUE AS COPY INTO landing FROM @bucket;
CREATE TABLE cars (id INT, owner STRING);
MERGE INTO cars c USING landing s ON c.id = s.id
WHEN MATCHED THEN UPDATE SET owner = s.owner
WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.owner);
