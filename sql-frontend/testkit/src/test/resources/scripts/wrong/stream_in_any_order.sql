-- Breaks: late, bursts
-- Says: time modified_at
CREATE TABLE berth_log (berth INT, vessel STRING, modified_at TIMESTAMP_NTZ);
CREATE TABLE berths LIKE berth_log;
CREATE STREAM arrivals ON TABLE berth_log;
MERGE INTO berths b USING arrivals a ON a.berth = b.berth
WHEN MATCHED THEN UPDATE SET vessel = a.vessel, modified_at = a.modified_at
WHEN NOT MATCHED THEN INSERT VALUES (a.berth, a.vessel, a.modified_at);
