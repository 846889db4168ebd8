-- The launcher runs this once after a build, and archives the classes that it loads.
-- Each common kind of statement belongs here, since an archived class loads several times faster.
SELECT 1;
SET day = '2026-01-01';
CREATE OR REPLACE TABLE feed (id INT NOT NULL, tier STRING, price NUMBER(10, 2), at TIMESTAMP_NTZ);
CREATE TABLE dim (id INT, tier STRING, valid_from TIMESTAMP_NTZ, valid_to TIMESTAMP_NTZ);
CREATE STREAM news ON TABLE feed;
INSERT INTO feed VALUES (1, 'basic', 1.5, '2026-01-01'), (1, 'gold', 2, '2026-01-02 10:00:00');
CREATE VIEW versions AS
  SELECT id, tier, at AS valid_from, LEAD(at) OVER (PARTITION BY id ORDER BY at) AS valid_to
  FROM feed;
INSERT INTO dim SELECT * FROM versions;
BEGIN;
MERGE INTO dim d
  USING (SELECT * FROM news QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY at DESC) = 1) n
  ON d.id = n.id AND d.valid_to IS NULL
  WHEN MATCHED AND d.tier IS DISTINCT FROM n.tier THEN UPDATE SET valid_to = n.at
  WHEN NOT MATCHED THEN INSERT (id, tier, valid_from) VALUES (n.id, n.tier, n.at);
UPDATE dim SET tier = UPPER(tier) || '!' WHERE id IN (SELECT id FROM feed);
DELETE FROM dim WHERE valid_to < DATEADD(day, 1, $day::DATE) OR tier LIKE 'x%';
COMMIT;
WITH totals AS (SELECT id, COUNT(*) AS n, SUM(price) AS total, MAX(at) AS latest FROM feed GROUP BY id)
SELECT d.*, COALESCE(t.total, 0) * 2, CASE WHEN t.n > 1 THEN TRUE END, CURRENT_TIMESTAMP()
FROM dim d LEFT JOIN totals t ON d.id = t.id
ORDER BY 1, 3 LIMIT 5;
SELECT id FROM feed UNION ALL SELECT DISTINCT id FROM dim;
APPLY CHANGES INTO history FROM feed KEYS (id) SEQUENCE BY at STORED AS SCD TYPE 2;
SELECT * FROM history FOR validity AS OF '2026-01-03';
CREATE DYNAMIC TABLE tiers TARGET_LAG = '1 hour' WAREHOUSE = any_size AS SELECT id, tier FROM feed;
ALTER DYNAMIC TABLE tiers REFRESH;
CHECK HISTORY history;
