-- Breaks: in order
-- Says: two rows share the surrogate key sk
CREATE TABLE extract (id INT, town STRING);
CREATE TABLE towns (sk INT, id INT, town STRING, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ);
SET now = SYSDATE();
BEGIN;
UPDATE towns t SET ends = $now WHERE ends IS NULL
  AND NOT EXISTS (SELECT 1 FROM extract e WHERE e.id = t.id AND EQUAL_NULL(e.town, t.town));
INSERT INTO towns SELECT (SELECT NVL(MAX(sk), 0) + 1 FROM towns), id, town, $now, NULL FROM extract
WHERE id NOT IN (SELECT id FROM towns WHERE ends IS NULL);
COMMIT;
