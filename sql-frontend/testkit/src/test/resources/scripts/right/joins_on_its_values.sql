-- An unchanged row is found by a join on every column. That makes no value a part of the key.
-- Says: key clerk_id,
CREATE TABLE staff (clerk_id INT, boss_id INT NOT NULL, desk STRING);
CREATE TABLE posts (clerk_id INT, boss_id INT, desk STRING, since TIMESTAMP_NTZ, till TIMESTAMP_NTZ);

SET now = CURRENT_TIMESTAMP;
CREATE OR REPLACE TEMPORARY TABLE changed AS
SELECT s.* FROM staff s LEFT JOIN posts p
  ON p.clerk_id = s.clerk_id AND p.boss_id = s.boss_id AND p.desk IS NOT DISTINCT FROM s.desk AND p.till IS NULL
WHERE p.clerk_id IS NULL;
BEGIN;
UPDATE posts p SET till = $now FROM changed c WHERE p.clerk_id = c.clerk_id AND p.till IS NULL;
INSERT INTO posts SELECT *, $now, NULL FROM changed;
COMMIT;
