-- Breaks: rerun
CREATE TABLE events (id INT, town STRING, seen TIMESTAMP_NTZ, loaded TIMESTAMP_NTZ DEFAULT SYSDATE());
CREATE TABLE mark (loaded TIMESTAMP_NTZ);
INSERT INTO mark VALUES ('2000-01-01');
CREATE TABLE towns (id INT, town STRING, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ);
BEGIN;
DELETE FROM towns WHERE id IN (SELECT id FROM events WHERE loaded > (SELECT loaded FROM mark));
INSERT INTO towns SELECT *, LEAD(seen) OVER (PARTITION BY id ORDER BY seen)
FROM (SELECT DISTINCT id, town, seen FROM events WHERE id IN (SELECT id FROM events WHERE loaded > (SELECT loaded FROM mark)));
UPDATE mark SET loaded = (SELECT MAX(loaded) FROM events WHERE loaded > (SELECT loaded FROM mark));
COMMIT;
