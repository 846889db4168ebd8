-- A row's time is that of its deletion, its last update or its creation. A late change may take
-- over the first start from a version, which keeps its surrogate key.
-- Says: deleted when removed is set
-- Says: first version from 1900-01-01, surrogate key sk
CREATE TABLE feed (id INT, plan STRING, created TIMESTAMP_NTZ, updated TIMESTAMP_NTZ, removed TIMESTAMP_NTZ);
CREATE VIEW plans AS
WITH spans AS (
  SELECT *, LEAD(happened) OVER (PARTITION BY id ORDER BY happened) AS ends
  FROM (SELECT DISTINCT id, plan, COALESCE(removed, updated, created) AS happened, removed IS NOT NULL AS gone FROM feed))
SELECT MD5(id || TO_CHAR(happened, ' YYYYMMDDHH24MISSFF6')) AS sk, id, plan,
       IFF(happened = MIN(happened) OVER (PARTITION BY id), '1900-01-01'::TIMESTAMP_NTZ, happened) AS starts, ends
FROM spans WHERE NOT gone;
