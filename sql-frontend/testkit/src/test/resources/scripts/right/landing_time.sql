-- The only time is a default that stamps each row as it lands.
-- Says: each batch is appended
-- Says: type 2 on [starts, ends), in load time
CREATE TABLE landing (id INT, tier STRING, landed TIMESTAMP_NTZ DEFAULT CURRENT_TIMESTAMP());
CREATE VIEW tiers AS
SELECT id, tier, landed AS starts, LEAD(landed) OVER (PARTITION BY id ORDER BY landed) AS ends FROM landing;
