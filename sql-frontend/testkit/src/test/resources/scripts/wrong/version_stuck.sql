-- The version is counted from the open row, which has just been closed.
-- Breaks: in order
-- Says: version number n
CREATE TABLE export (id INT, plan STRING);
CREATE TABLE plans (id INT, plan STRING, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ, n INT);
SET now = SYSDATE();
UPDATE plans p SET ends = $now
WHERE ends IS NULL AND NOT EXISTS (SELECT 1 FROM export e WHERE e.id = p.id AND EQUAL_NULL(e.plan, p.plan));
INSERT INTO plans
SELECT id, plan, $now, NULL, COALESCE((SELECT MAX(n) FROM plans p WHERE p.id = e.id AND ends IS NULL), 0) + 1
FROM export e WHERE id NOT IN (SELECT id FROM plans WHERE ends IS NULL);
