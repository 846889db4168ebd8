-- The landing table is only appended to. That the second stream shows updates says nothing about it.
-- Says: source landing: key kiosk, time seen, each batch is appended
CREATE TABLE landing (kiosk INT, owner STRING, seen TIMESTAMP_NTZ);
CREATE TABLE curated LIKE landing;
CREATE TABLE kiosks LIKE landing;
CREATE STREAM landed ON TABLE landing APPEND_ONLY = TRUE;
CREATE STREAM changed ON TABLE curated;

MERGE INTO curated c
USING (SELECT * FROM landed QUALIFY ROW_NUMBER() OVER (PARTITION BY kiosk ORDER BY seen DESC) = 1) l
ON l.kiosk = c.kiosk
WHEN MATCHED AND l.seen > c.seen THEN UPDATE SET owner = l.owner, seen = l.seen
WHEN NOT MATCHED THEN INSERT VALUES (l.kiosk, l.owner, l.seen);

MERGE INTO kiosks k USING changed c ON c.kiosk = k.kiosk
WHEN MATCHED AND c.METADATA$ACTION = 'INSERT' AND c.METADATA$ISUPDATE THEN UPDATE SET owner = c.owner, seen = c.seen
WHEN NOT MATCHED THEN INSERT VALUES (c.kiosk, c.owner, c.seen);
