-- The rows come from outside. Neither the reset before the load nor the edit after it is a part of it.
-- Says: type 2 on [since, until)
CREATE TABLE stalls (stall INT, trader STRING, goods STRING);
CREATE TABLE tenancies (stall INT, trader STRING, goods STRING, since TIMESTAMP_NTZ, until TIMESTAMP_NTZ);
CREATE STREAM edits ON TABLE stalls;
TRUNCATE stalls;
TRUNCATE tenancies;

MERGE INTO tenancies t USING edits e ON e.stall = t.stall AND t.until IS NULL AND e.METADATA$ACTION = 'DELETE'
WHEN MATCHED THEN UPDATE SET until = CURRENT_TIMESTAMP
WHEN NOT MATCHED THEN INSERT VALUES (e.stall, e.trader, e.goods, CURRENT_TIMESTAMP, NULL);

UPDATE stalls SET goods = 'figs' WHERE trader = 'a';
