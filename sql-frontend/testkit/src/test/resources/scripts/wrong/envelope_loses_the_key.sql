-- Breaks: deletes
-- Says: deleted when body:op = 'd'
CREATE TABLE topic (body VARIANT);
CREATE VIEW towns AS
SELECT id, town, seen AS starts, LEAD(seen) OVER (PARTITION BY id ORDER BY seen) AS ends
FROM (
  SELECT DISTINCT body:after:id::INT AS id, body:after:town::STRING AS town, body:op::STRING AS op,
    TO_TIMESTAMP_NTZ(body:source:ts_ms::BIGINT / 1000) AS seen
  FROM topic)
QUALIFY op <> 'd';
