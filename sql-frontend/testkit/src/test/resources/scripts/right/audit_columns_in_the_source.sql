-- The source's own hash and writer are carried along, and start no version.
-- Says: md5_hash a hash of the attributes
-- Says: app_updated_by for the batch
CREATE TABLE stock (item INT, shelf STRING, md5_hash STRING, app_updated_by STRING);
CREATE TABLE shelves (item INT, shelf STRING, md5_hash STRING, app_updated_by STRING, since TIMESTAMP_NTZ, till TIMESTAMP_NTZ);

SET now = CURRENT_TIMESTAMP;
BEGIN;
UPDATE shelves d SET till = $now FROM stock s
WHERE s.item = d.item AND d.till IS NULL AND s.shelf IS DISTINCT FROM d.shelf;
INSERT INTO shelves SELECT *, $now, NULL FROM stock WHERE item NOT IN (SELECT item FROM shelves WHERE till IS NULL);
COMMIT;
