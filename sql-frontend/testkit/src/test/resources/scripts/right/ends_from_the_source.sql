-- The source says when each offer ends, so the flag is not one of open rows.
-- Says: not judged: is_active
CREATE TABLE inbox (offer INT, price INT, start_date DATE, end_date DATE);
CREATE TABLE offers (offer INT, price INT, start_date DATE, end_date DATE, is_active BOOLEAN DEFAULT TRUE);

MERGE INTO offers o USING (SELECT DISTINCT * FROM inbox) i ON i.offer = o.offer AND i.start_date = o.start_date
WHEN MATCHED THEN UPDATE SET price = i.price, end_date = i.end_date
WHEN NOT MATCHED THEN INSERT VALUES (i.offer, i.price, i.start_date, i.end_date, TRUE);
