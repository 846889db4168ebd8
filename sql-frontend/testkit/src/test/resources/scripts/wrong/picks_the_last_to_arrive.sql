-- Of a key's rows in one run it takes the last to be loaded, which may be an older one.
-- Breaks: late with bursts
-- Says: time updated_at, loaded_at later for each row
CREATE TABLE arrivals (bay INT, state STRING, updated_at TIMESTAMP_NTZ, loaded_at TIMESTAMP_NTZ);
CREATE TABLE bays LIKE arrivals;

MERGE INTO bays b
USING (SELECT * FROM arrivals QUALIFY ROW_NUMBER() OVER (PARTITION BY bay ORDER BY loaded_at DESC, updated_at DESC) = 1) a
ON a.bay = b.bay
WHEN MATCHED AND a.updated_at > b.updated_at THEN UPDATE ALL BY NAME
WHEN NOT MATCHED THEN INSERT ALL BY NAME;
