-- customers.sql, repaired: it works out the ends again for every key in the batch.
CREATE TABLE updates (id INT, city STRING, updated_at TIMESTAMP);
CREATE TABLE customers (id INT, city STRING, valid_from TIMESTAMP, valid_to TIMESTAMP);

MERGE INTO customers c
USING (SELECT *, LEAD(updated_at) OVER (PARTITION BY id ORDER BY updated_at) AS next_at
       FROM (SELECT id, city, updated_at FROM updates
             UNION
             SELECT id, city, valid_from FROM customers WHERE id IN (SELECT id FROM updates))) u
ON c.id = u.id AND c.valid_from = u.updated_at
WHEN MATCHED THEN UPDATE SET valid_to = u.next_at
WHEN NOT MATCHED THEN INSERT VALUES (u.id, u.city, u.updated_at, u.next_at);

TRUNCATE TABLE updates;
