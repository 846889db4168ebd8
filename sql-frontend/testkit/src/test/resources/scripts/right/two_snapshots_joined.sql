-- Two snapshots are joined, and one of them may lack a key.
-- Says: source staff: key staff_id
-- Says: source desks: key holder
CREATE TABLE staff (staff_id INT, name STRING);
CREATE TABLE desks (holder INT, floor_no INT);
CREATE TABLE seating (staff_id INT, name STRING, floor_no INT, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ);
SET now = SYSDATE();
CREATE TEMPORARY TABLE today AS SELECT staff_id, name, floor_no FROM staff LEFT JOIN desks ON holder = staff_id;
BEGIN;
UPDATE seating SET ends = $now WHERE ends IS NULL AND staff_id IN (
  SELECT staff_id FROM (SELECT staff_id, name, floor_no FROM seating WHERE ends IS NULL EXCEPT SELECT * FROM today));
INSERT INTO seating SELECT *, $now, NULL FROM (
  SELECT * FROM today EXCEPT SELECT staff_id, name, floor_no FROM seating WHERE ends IS NULL);
COMMIT;
