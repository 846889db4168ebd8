-- Periods follow the time of the change, but are put in the order of loading.
-- Breaks: late
CREATE TABLE moves (crate INT, dock STRING, moved_at TIMESTAMP_NTZ, loaded_at TIMESTAMP_NTZ);
CREATE VIEW stays AS
SELECT crate, dock, moved_at AS since, LEAD(moved_at) OVER (PARTITION BY crate ORDER BY loaded_at) AS till
FROM (SELECT * FROM moves QUALIFY ROW_NUMBER() OVER (PARTITION BY crate, moved_at ORDER BY loaded_at) = 1);
