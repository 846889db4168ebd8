-- Says: changes happen as they are loaded, holds the current rows
CREATE TABLE berths (berth_no INT PRIMARY KEY, vessel STRING);
CREATE TABLE moorings (berth_no INT, vessel STRING);
MERGE INTO moorings m USING berths b ON m.berth_no = b.berth_no
WHEN MATCHED THEN UPDATE SET vessel = b.vessel
WHEN NOT MATCHED THEN INSERT VALUES (b.berth_no, b.vessel);
