-- The procedure empties its stage table and fills it from files. Nothing calls it.
-- Says: deleted when missing, holds a full snapshot
-- Says: in the place of COPY
-- Says: ends 1 second before the next start
-- Says: version number revision
CREATE STAGE exports;
CREATE TABLE item_file (sku STRING, price NUMBER(8, 2), colour STRING);
CREATE TABLE item_dim (sku STRING, price NUMBER(8, 2), colour STRING, revision INT,
  t0 TIMESTAMP_NTZ, t1 TIMESTAMP_NTZ, state CHAR(1));
CREATE PROCEDURE load_items() RETURNS STRING LANGUAGE SQL AS $$
DECLARE now TIMESTAMP_NTZ DEFAULT SYSDATE();
BEGIN
  TRUNCATE TABLE item_file;
  COPY INTO item_file FROM @exports FILE_FORMAT = (TYPE = CSV);
  BEGIN TRANSACTION;
  UPDATE item_dim d SET t1 = DATEADD(second, -1, :now), state = 'I'
  WHERE state = 'A' AND NOT EXISTS (
    SELECT 1 FROM item_file f WHERE f.sku = d.sku AND HASH(f.price, f.colour) = HASH(d.price, d.colour));
  INSERT INTO item_dim
  SELECT f.sku, f.price, f.colour, NVL(MAX(d.revision), 0) + 1, :now, '2999-12-31', 'A'
  FROM item_file f LEFT JOIN item_dim d ON d.sku = f.sku
  GROUP BY f.sku, f.price, f.colour HAVING COUNT_IF(d.state = 'A') = 0 OR COUNT(d.state) = 0;
  COMMIT;
  RETURN 'ok';
EXCEPTION WHEN OTHER THEN ROLLBACK; RETURN SQLERRM;
END $$;
