# The textbook type 2 MERGE. It has a bug: run `varve verify` on this file to see it.
setup: |
  CREATE TABLE updates (id INT, city STRING, updated_at TIMESTAMP);
  CREATE TABLE customers (id INT, city STRING, valid_from TIMESTAMP, valid_to TIMESTAMP);
step: |
  MERGE INTO customers c
  USING (SELECT id AS merge_key, * FROM updates  -- closes the open version
         UNION ALL
         SELECT NULL, * FROM updates) u          -- never matches, so it adds the new one
  ON c.id = u.merge_key AND c.valid_to IS NULL
  WHEN MATCHED THEN UPDATE SET valid_to = u.updated_at
  WHEN NOT MATCHED AND u.merge_key IS NULL THEN INSERT VALUES (u.id, u.city, u.updated_at, NULL);
source:
  table: updates
  key: [id]
  time: updated_at
  load: replace
target:
  table: customers
  valid_from: valid_from
  valid_to: valid_to
inputs: [late, repeats, nulls]
