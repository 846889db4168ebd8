-- A deletion marks the old row, so nothing says when the key went.
-- Breaks: deletes
-- Says: a deletion only sets state in the old row
CREATE TABLE stalls (stall INT, trader STRING);
CREATE TABLE tenancies (stall INT, trader STRING, state STRING, since TIMESTAMP_NTZ);
CREATE STREAM edits ON TABLE stalls;

MERGE INTO tenancies t USING edits e ON e.stall = t.stall AND t.state = 'here' AND e.METADATA$ACTION = 'DELETE'
WHEN MATCHED THEN UPDATE SET state = IFF(e.METADATA$ISUPDATE, 'replaced', 'gone')
WHEN NOT MATCHED THEN INSERT VALUES (e.stall, e.trader, 'here', CURRENT_TIMESTAMP);
