-- Breaks: in order
-- Says: type 2 on [starts, ends)
CREATE TABLE changes (id INT, town STRING, seen TIMESTAMP_NTZ);
CREATE TABLE towns (id INT, town STRING, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ, live BOOLEAN);
MERGE INTO towns t USING changes c ON t.id = c.id AND t.live
WHEN MATCHED THEN UPDATE SET town = c.town, starts = c.seen
WHEN NOT MATCHED THEN INSERT VALUES (c.id, c.town, c.seen, NULL, TRUE);
