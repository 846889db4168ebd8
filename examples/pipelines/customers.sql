-- The textbook type 2 load. It has a bug: run `varve verify` on this file to see it.
CREATE TABLE updates (id INT, city STRING, updated_at TIMESTAMP);
CREATE TABLE customers (id INT, city STRING, valid_from TIMESTAMP, valid_to TIMESTAMP);

UPDATE customers c SET valid_to = u.updated_at FROM updates u
WHERE c.id = u.id AND c.valid_to IS NULL AND c.city <> u.city;

INSERT INTO customers
SELECT id, city, updated_at, NULL FROM updates
WHERE id NOT IN (SELECT id FROM customers WHERE valid_to IS NULL);
