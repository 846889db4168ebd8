-- Breaks: in order
-- Says: should have zip =
CREATE TABLE extract (id INT, town STRING, zip STRING);
CREATE TABLE towns (id INT, town STRING, zip STRING, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ);
SET now = SYSDATE();
BEGIN;
UPDATE towns t SET ends = $now FROM extract e WHERE e.id = t.id AND ends IS NULL AND e.town IS DISTINCT FROM t.town;
INSERT INTO towns SELECT *, $now, NULL FROM extract WHERE id NOT IN (SELECT id FROM towns WHERE ends IS NULL);
COMMIT;
