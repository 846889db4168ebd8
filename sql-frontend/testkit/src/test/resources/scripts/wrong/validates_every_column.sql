-- A row needs a listed code in three columns. An empty name rejects a row, and deletes nothing.
-- Breaks: late
-- Says: key parcel, time scanned, holds
CREATE TABLE scans (parcel INT, name STRING NOT NULL, size STRING NOT NULL, zone STRING NOT NULL, mode STRING NOT NULL, scanned TIMESTAMP_NTZ);
CREATE TABLE parcels LIKE scans;

BEGIN;
MERGE INTO parcels p USING (
  SELECT * FROM scans
  WHERE name <> '' AND size IN ('small', 'large') AND zone IN ('north', 'south') AND mode IN ('air', 'sea')
  QUALIFY ROW_NUMBER() OVER (PARTITION BY parcel ORDER BY scanned DESC) = 1
) s ON s.parcel = p.parcel
WHEN MATCHED THEN UPDATE ALL BY NAME
WHEN NOT MATCHED THEN INSERT ALL BY NAME;
DELETE FROM scans;
COMMIT;
