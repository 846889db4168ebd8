-- Says: source berth_files: key berth_no
CREATE STAGE harbour URL = 's3://harbour/berths/' STORAGE_INTEGRATION = harbour_bucket;
CREATE TABLE berth_files (berth_no INT, vessel STRING);
CREATE TABLE moorings (berth_no INT, vessel STRING);
TRUNCATE TABLE berth_files;
COPY INTO berth_files FROM @harbour;
MERGE INTO moorings m USING berth_files b ON m.berth_no = b.berth_no
WHEN MATCHED THEN UPDATE SET vessel = b.vessel
WHEN NOT MATCHED THEN INSERT VALUES (b.berth_no, b.vessel);
