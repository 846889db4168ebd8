-- The control table is made from the target, but has no column for its key.
-- Says: also filled, but not judged: control
CREATE TABLE fleet (van INT PRIMARY KEY, colour STRING, changed TIMESTAMP_NTZ);
CREATE TABLE vans LIKE fleet;
CREATE TABLE control (job STRING, newest TIMESTAMP_NTZ);

MERGE INTO vans v USING fleet f ON f.van = v.van
WHEN MATCHED THEN UPDATE ALL BY NAME
WHEN NOT MATCHED THEN INSERT ALL BY NAME;
MERGE INTO control c USING (SELECT 'vans' AS job, MAX(changed) AS newest FROM vans) s ON s.job = c.job
WHEN MATCHED THEN UPDATE ALL BY NAME
WHEN NOT MATCHED THEN INSERT ALL BY NAME;
