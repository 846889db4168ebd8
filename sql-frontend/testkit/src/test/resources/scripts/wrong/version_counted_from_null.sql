-- A new key has no highest version, and one more than NULL is NULL.
-- Breaks: in order
-- Says: has version = NULL, not 1
CREATE TABLE menu (dish INT, price INT);
CREATE TABLE prices (dish INT, price INT, version INT, since TIMESTAMP_NTZ, till TIMESTAMP_NTZ);

SET now = CURRENT_TIMESTAMP;
BEGIN;
UPDATE prices p SET till = $now FROM menu m WHERE m.dish = p.dish AND p.till IS NULL AND m.price IS DISTINCT FROM p.price;
INSERT INTO prices SELECT m.*, (SELECT MAX(version) FROM prices p WHERE p.dish = m.dish) + 1, $now, NULL
FROM menu m WHERE dish NOT IN (SELECT dish FROM prices WHERE till IS NULL);
COMMIT;
