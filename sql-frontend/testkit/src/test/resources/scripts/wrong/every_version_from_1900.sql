-- Every version starts on the early date of a first one. The audit column is no start.
-- Breaks: in order
CREATE TABLE arrivals (ship INT, port STRING);
CREATE TABLE berths (ship INT, port STRING, valid_from TIMESTAMP_NTZ, valid_to TIMESTAMP_NTZ, written TIMESTAMP_NTZ);

SET now = CURRENT_TIMESTAMP;
BEGIN;
UPDATE berths b SET valid_to = $now FROM arrivals a
WHERE a.ship = b.ship AND b.valid_to IS NULL AND a.port IS DISTINCT FROM b.port;
INSERT INTO berths SELECT *, '1900-01-01', NULL, $now FROM arrivals
WHERE ship NOT IN (SELECT ship FROM berths WHERE valid_to IS NULL);
COMMIT;
