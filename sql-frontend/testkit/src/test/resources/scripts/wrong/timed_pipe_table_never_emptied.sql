-- Breaks: in order
-- Says: each batch is appended
CREATE STAGE bucket;
CREATE TABLE landing (id INT, owner STRING, seen TIMESTAMP_NTZ);
CREATE PIPE landing_pipe AUTO_INGEST = TRUE AS COPY INTO landing FROM @bucket;
CREATE TABLE cars (id INT, owner STRING, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ);
UPDATE cars c SET ends = s.seen FROM landing s WHERE c.id = s.id AND c.ends IS NULL;
INSERT INTO cars SELECT id, owner, seen, NULL FROM landing;
