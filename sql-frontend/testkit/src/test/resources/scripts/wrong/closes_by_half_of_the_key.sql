-- The UPDATE leaves out the depot, so it closes the bins of other depots.
-- Breaks: in order
-- Says: key (depot, bin)
CREATE TABLE counts (depot INT, bin INT, units INT);
CREATE TABLE levels (depot INT, bin INT, units INT, since TIMESTAMP_NTZ, till TIMESTAMP_NTZ);

SET now = CURRENT_TIMESTAMP;
CREATE OR REPLACE TEMPORARY TABLE changed AS
SELECT c.* FROM counts c LEFT JOIN levels l ON l.depot = c.depot AND l.bin = c.bin AND l.till IS NULL
WHERE l.bin IS NULL OR l.units IS DISTINCT FROM c.units;
BEGIN;
UPDATE levels l SET till = $now FROM changed c WHERE l.bin = c.bin AND l.till IS NULL;
INSERT INTO levels SELECT *, $now, NULL FROM changed;
COMMIT;
