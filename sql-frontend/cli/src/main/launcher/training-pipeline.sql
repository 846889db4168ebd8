-- The launcher verifies this once after a build, and archives the classes that it loads.
CREATE TABLE raw (payload VARIANT);
CREATE TABLE dim (id INT, tier STRING, valid_from TIMESTAMP_NTZ, valid_to TIMESTAMP_NTZ);

CREATE DYNAMIC TABLE events TARGET_LAG = DOWNSTREAM WAREHOUSE = any_size AS
SELECT DISTINCT payload:id::INT AS id, payload:tier::STRING AS tier,
       payload:updated_at::TIMESTAMP_NTZ AS updated_at
FROM raw;

MERGE INTO dim d
USING (SELECT *, LEAD(updated_at) OVER (PARTITION BY id ORDER BY updated_at) AS next_at FROM events) e
ON d.id = e.id AND d.valid_from = e.updated_at
WHEN MATCHED THEN UPDATE SET valid_to = e.next_at
WHEN NOT MATCHED THEN INSERT VALUES (e.id, e.tier, e.updated_at, e.next_at);
