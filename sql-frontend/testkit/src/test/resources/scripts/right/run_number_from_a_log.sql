-- The log of runs has times and the source has none, but the log is only read into a variable.
-- Says: source pupils: key pupil
CREATE TABLE runs (run_id INT, started TIMESTAMP_NTZ);
CREATE TABLE pupils (pupil INT, school STRING);
CREATE TABLE enrolments (pupil INT, school STRING, run_id INT);

CREATE PROCEDURE enrol() RETURNS INT LANGUAGE SQL AS
DECLARE
  run INT DEFAULT (SELECT MAX(run_id) FROM runs);
BEGIN
  MERGE INTO enrolments e USING pupils p ON p.pupil = e.pupil
  WHEN MATCHED THEN UPDATE SET school = p.school, run_id = :run
  WHEN NOT MATCHED THEN INSERT VALUES (p.pupil, p.school, :run);
END;
