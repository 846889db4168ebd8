-- A table of rejected rows is no target, and the reset before the procedure is no part of the load.
-- Says: target plans: type 1
-- Says: also filled, but not judged: rejects
CREATE TABLE arrivals (id INT, plan STRING);
CREATE TABLE rejects LIKE arrivals;
CREATE TABLE plans LIKE arrivals;
TRUNCATE TABLE plans;
CREATE PROCEDURE load_plans() RETURNS STRING AS
BEGIN
  INSERT INTO rejects SELECT * FROM arrivals WHERE id IS NULL;
  MERGE INTO plans p USING (SELECT * FROM arrivals WHERE id IS NOT NULL) s ON p.id = s.id
  WHEN MATCHED THEN UPDATE SET plan = s.plan
  WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.plan);
  TRUNCATE TABLE arrivals;
END;
CALL load_plans();
