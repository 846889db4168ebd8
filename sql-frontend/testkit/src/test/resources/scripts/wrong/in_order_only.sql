-- Breaks: late, bursts, replay, deletes
-- Says: deleted when op = 'D', holds one batch at a time
-- Says: The wrong row was last written at
CREATE TABLE changes (op STRING, id INT, town STRING, seen TIMESTAMP_NTZ);
CREATE TABLE towns (id INT, town STRING, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ);
UPDATE towns t SET ends = c.seen FROM changes c
WHERE c.id = t.id AND t.ends IS NULL AND c.op <> 'D' AND c.town IS DISTINCT FROM t.town;
INSERT INTO towns SELECT id, town, seen, NULL FROM changes
WHERE op IN ('I', 'U') AND id NOT IN (SELECT id FROM towns WHERE ends IS NULL);
