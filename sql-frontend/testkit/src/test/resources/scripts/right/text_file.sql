-- Every column arrives as text, and the key is cleansed and hashed.
-- Says: time changed, deleted when removed = 'Y'
-- Says: code comes from code: a gives A
-- Says: only looked up, with fixed rows: regions
CREATE TABLE raw_depots (code STRING, bays STRING, region STRING, changed STRING, removed STRING);
CREATE TABLE regions (region STRING, label STRING);
INSERT INTO regions VALUES ('N', 'north'), ('S', 'south');
CREATE VIEW clean_depots AS
SELECT DISTINCT UPPER(TRIM(code)) AS code, bays::INT AS bays, label, removed = 'Y' AS removed,
  TO_TIMESTAMP_NTZ(changed, 'DD/MM/YYYY HH24:MI:SS') AS changed
FROM raw_depots d LEFT JOIN regions r ON r.region = d.region;
CREATE OR REPLACE TABLE depots AS
SELECT MD5(code || '@' || changed) AS depot_sk, code, bays, label, changed AS opens,
  LEAD(changed) OVER (PARTITION BY code ORDER BY changed) AS closes
FROM clean_depots QUALIFY NOT removed;
