-- Events come in a JSON array. The table is built beside the target, and swapped in. The code GONE
-- is known for a deletion because its row is never current.
-- Says: deleted when doc:events.[].kind = 'GONE'
-- Says: target plans: type 2
CREATE TABLE raw (doc VARIANT);
CREATE TABLE plans (id INT, plan STRING, gone BOOLEAN, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ, live BOOLEAN);
CREATE OR REPLACE TABLE next_plans AS
SELECT *, LEAD(starts) OVER (PARTITION BY id ORDER BY starts) AS ends, ends IS NULL AND NOT gone AS live
FROM (
  SELECT DISTINCT e.value:id::INT AS id, e.value:plan::STRING AS plan, e.value:kind::STRING = 'GONE' AS gone,
         e.value:sent::TIMESTAMP_NTZ AS starts
  FROM raw, LATERAL FLATTEN(INPUT => doc:events) e);
ALTER TABLE plans SWAP WITH next_plans;
