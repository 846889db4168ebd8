-- A new key has no row to differ from, so the comparison is never true and the key never gets one.
-- Breaks: in order
-- Says: no statement can give the target its first row
CREATE TABLE readings (gauge INT, level INT, read_at TIMESTAMP_NTZ);
CREATE TABLE levels (gauge_no INT, level INT, since TIMESTAMP_NTZ, till TIMESTAMP_NTZ);

CREATE OR REPLACE TEMPORARY TABLE changed AS
SELECT r.* FROM readings r LEFT JOIN levels l ON l.gauge_no = r.gauge AND l.till IS NULL
WHERE l.level <> r.level;
UPDATE levels l SET till = c.read_at FROM changed c WHERE c.gauge = l.gauge_no AND l.till IS NULL;
INSERT INTO levels SELECT gauge, level, read_at, NULL FROM changed;
