-- Versions start at the time that tells them apart, although a load time is kept too.
-- Says: time said
-- Says: type 2 from starts with no end column
CREATE TABLE quotes (id INT, price NUMBER(6, 2), said TIMESTAMP_NTZ);
CREATE TABLE prices (id INT, price NUMBER(6, 2), starts TIMESTAMP_NTZ, loaded TIMESTAMP_NTZ);
INSERT INTO prices
SELECT DISTINCT id, price, said, SYSDATE() FROM quotes q
WHERE NOT EXISTS (SELECT 1 FROM prices p WHERE p.id = q.id AND p.starts = q.said);
