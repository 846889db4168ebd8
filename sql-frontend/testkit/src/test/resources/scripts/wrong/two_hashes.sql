-- Breaks: in order
-- Says: as they are loaded, row_hash a hash of the attributes, holds
CREATE TABLE badges (badge INT, door STRING, pin_hash STRING, row_hash STRING);
CREATE TABLE grants (badge INT, door STRING, pin_hash STRING, row_hash STRING, since TIMESTAMP_NTZ, until TIMESTAMP_NTZ);
MERGE INTO grants g USING badges b ON b.badge = g.badge AND g.until IS NULL
WHEN MATCHED AND b.row_hash <> g.row_hash THEN UPDATE SET until = CURRENT_TIMESTAMP
WHEN NOT MATCHED THEN INSERT VALUES (b.badge, b.door, b.pin_hash, b.row_hash, CURRENT_TIMESTAMP, NULL);
TRUNCATE badges;
