-- The sales do not affect the dimension, so they are not its source.
-- Says: source shop_export: key shop
-- Says: target shops: type 2 on [starts, ends), in load time, surrogate key shop_sk
CREATE TABLE shop_export (shop INT, owner STRING);
CREATE TABLE new_sales (receipt INT, shop INT, sold TIMESTAMP_NTZ);
CREATE TABLE shops (shop_sk INT IDENTITY, shop INT, owner STRING, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ);
CREATE TABLE sales (receipt INT, shop_sk INT);
SET now = SYSDATE();
BEGIN;
UPDATE shops d SET ends = $now
WHERE ends IS NULL AND NOT EXISTS (SELECT 1 FROM shop_export s WHERE s.shop = d.shop AND EQUAL_NULL(s.owner, d.owner));
INSERT INTO shops (shop, owner, starts)
SELECT shop, owner, $now FROM shop_export WHERE shop NOT IN (SELECT shop FROM shops WHERE ends IS NULL);
INSERT INTO sales SELECT receipt, shop_sk FROM new_sales JOIN shops USING (shop) WHERE ends IS NULL;
COMMIT;
