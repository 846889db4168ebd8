-- The work table is emptied on every run, although the source beside it is emptied for a batch.
-- Says: target stalls: type 1
CREATE TABLE inbox (stall INT, trader STRING);
CREATE TABLE trimmed LIKE inbox;
CREATE TABLE stalls LIKE inbox;

TRUNCATE inbox;
TRUNCATE trimmed;
INSERT INTO trimmed SELECT stall, TRIM(trader) FROM inbox;
MERGE INTO stalls s USING trimmed t ON t.stall = s.stall
WHEN MATCHED THEN UPDATE SET trader = t.trader
WHEN NOT MATCHED THEN INSERT VALUES (t.stall, t.trader);
