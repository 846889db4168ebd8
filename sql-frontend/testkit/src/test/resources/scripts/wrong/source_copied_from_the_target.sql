-- The demonstration makes its source from the target. The MERGE closes a version and adds none.
-- Breaks: in order
-- Says: source updates: key room
CREATE TABLE rates (room INT, rate INT, since DATE, till DATE);
INSERT INTO rates VALUES (101, 80, '2020-01-01', NULL);

CREATE TABLE updates AS SELECT room, rate FROM rates;
UPDATE updates SET rate = 90 WHERE room = 101;

MERGE INTO rates r USING updates u ON u.room = r.room AND r.till IS NULL
WHEN MATCHED AND u.rate <> r.rate THEN UPDATE SET till = CURRENT_DATE
WHEN NOT MATCHED THEN INSERT VALUES (u.room, u.rate, CURRENT_DATE, NULL);
