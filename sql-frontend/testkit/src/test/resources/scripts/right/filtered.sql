-- Rows with an amount that is not positive are rejected.
-- Says: amount is never 0, -1, -2
CREATE TABLE limits_feed (card INT, amount NUMBER(9, 2) NOT NULL, seen TIMESTAMP_NTZ);
CREATE TABLE limits_journal LIKE limits_feed;
CREATE TABLE limits (card INT, amount NUMBER(9, 2), is_small BOOLEAN, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ);
INSERT INTO limits_journal SELECT * FROM limits_feed WHERE amount > 0 EXCEPT SELECT * FROM limits_journal;
INSERT OVERWRITE INTO limits
SELECT card, amount, amount < 500, seen, LEAD(seen) OVER (PARTITION BY card ORDER BY seen) FROM limits_journal;
