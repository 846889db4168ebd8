-- A plain table becomes a history. The UPDATE that fills its new columns runs once.
-- Says: type 2 on [since, until)
CREATE TABLE berths (berth INT, vessel STRING);
CREATE TABLE moorings (berth INT, ship STRING);
INSERT INTO moorings SELECT * FROM berths;

ALTER TABLE moorings RENAME COLUMN ship TO vessel;
ALTER TABLE moorings ADD COLUMN since TIMESTAMP_NTZ, until TIMESTAMP_NTZ;
UPDATE moorings SET since = CURRENT_TIMESTAMP;

MERGE INTO moorings m
USING (
  SELECT *, berth AS known FROM berths
  UNION ALL
  SELECT b.*, NULL FROM berths b JOIN moorings o ON o.berth = b.berth AND o.until IS NULL
  WHERE o.vessel IS DISTINCT FROM b.vessel) b
ON b.known = m.berth AND m.until IS NULL
WHEN MATCHED AND m.vessel IS DISTINCT FROM b.vessel THEN UPDATE SET until = CURRENT_TIMESTAMP
WHEN NOT MATCHED THEN INSERT VALUES (b.berth, b.vessel, CURRENT_TIMESTAMP, NULL);
