-- A history takes the surrogate key of a type 1 table, which the same script loads.
-- Says: source shops_in: key shop
-- Says: not judged: town_sk
CREATE TABLE towns_in (town STRING, mayor STRING);
CREATE TABLE shops_in (shop INT, name STRING, town STRING);
CREATE TABLE towns (town_sk INT AUTOINCREMENT, town STRING, mayor STRING);
CREATE TABLE shops (shop INT, name STRING, town STRING, town_sk INT, since TIMESTAMP_NTZ, till TIMESTAMP_NTZ);

SET now = CURRENT_TIMESTAMP;
BEGIN;
MERGE INTO towns t USING towns_in s ON s.town = t.town
WHEN MATCHED THEN UPDATE SET mayor = s.mayor
WHEN NOT MATCHED THEN INSERT (town, mayor) VALUES (s.town, s.mayor);
UPDATE shops d SET till = $now FROM shops_in s
WHERE s.shop = d.shop AND d.till IS NULL AND HASH(s.name, s.town) <> HASH(d.name, d.town);
INSERT INTO shops SELECT s.*, t.town_sk, $now, NULL FROM shops_in s LEFT JOIN towns t ON t.town = s.town
WHERE s.shop NOT IN (SELECT shop FROM shops WHERE till IS NULL);
COMMIT;
