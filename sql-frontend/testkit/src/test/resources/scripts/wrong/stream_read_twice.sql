-- Without a transaction the UPDATE consumes the stream, and the INSERT never sees a row.
-- Breaks: in order
-- Says: a stream is consumed before the statement that needs its rows
CREATE TABLE feed (id INT, plan STRING, changed TIMESTAMP_NTZ);
CREATE STREAM news ON TABLE feed APPEND_ONLY = TRUE;
CREATE TABLE plans (id INT, plan STRING, digest NUMBER, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ);
UPDATE plans p SET ends = n.changed FROM news n WHERE n.id = p.id AND p.ends IS NULL;
INSERT INTO plans SELECT id, plan, HASH(plan), changed, NULL FROM news;
