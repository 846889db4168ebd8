-- The column before the end is a copied time, and the start comes last. The times in the JSON have no cast.
-- Says: type 2 on [valid_from, valid_to), in load time
CREATE TABLE dumps (doc VARIANT);
CREATE TABLE latest (depot INT, manager STRING, edited TIMESTAMP_NTZ);
CREATE TABLE depots (depot INT, manager STRING, edited TIMESTAMP_NTZ, valid_to TIMESTAMP_NTZ, valid_from TIMESTAMP_NTZ);

INSERT OVERWRITE INTO latest
SELECT doc:depot::INT AS depot, doc:manager::STRING, REPLACE(doc:edited, '"', '') AS edited FROM dumps
QUALIFY ROW_NUMBER() OVER (PARTITION BY depot ORDER BY edited DESC) = 1;

MERGE INTO depots d
USING (
  SELECT *, depot AS known FROM latest
  UNION ALL
  SELECT l.*, NULL FROM latest l JOIN depots o ON o.depot = l.depot AND o.valid_to IS NULL AND o.edited < l.edited) l
ON l.known = d.depot AND d.valid_to IS NULL
WHEN MATCHED AND d.edited < l.edited THEN UPDATE SET valid_to = CURRENT_TIMESTAMP
WHEN NOT MATCHED THEN INSERT VALUES (l.depot, l.manager, l.edited, NULL, CURRENT_TIMESTAMP);
