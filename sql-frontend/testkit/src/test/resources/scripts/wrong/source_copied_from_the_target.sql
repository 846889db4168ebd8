-- The source starts as a copy of the target, and is then edited by hand. A changed row gets no new version.
-- Breaks: in order
-- Says: source arrivals: key berth
CREATE TABLE register (berth INT, vessel STRING);
CREATE TABLE moorings (berth INT, vessel STRING, since TIMESTAMP_NTZ, ended TIMESTAMP_NTZ);
INSERT INTO moorings SELECT *, CURRENT_TIMESTAMP, NULL FROM register;
CREATE TABLE arrivals AS SELECT berth, vessel FROM moorings WHERE ended IS NULL;
ALTER TABLE moorings RENAME COLUMN ended TO until;
UPDATE arrivals SET vessel = 'Tern' WHERE berth = 70;

MERGE INTO moorings m USING arrivals a ON a.berth = m.berth AND m.until IS NULL
WHEN MATCHED AND m.vessel IS DISTINCT FROM a.vessel THEN UPDATE SET until = CURRENT_TIMESTAMP
WHEN NOT MATCHED THEN INSERT VALUES (a.berth, a.vessel, CURRENT_TIMESTAMP, NULL);
