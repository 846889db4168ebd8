-- Two tables tell of the same keys.
-- Says: source west: key (shop, till)
-- Says: source east: key (shop, till)
CREATE TABLE west (shop INT, till INT, clerk STRING, seen TIMESTAMP_NTZ);
CREATE TABLE east (shop INT, till INT, clerk STRING, seen TIMESTAMP_NTZ);
CREATE VIEW tills AS
SELECT shop, till, clerk, seen AS starts, LEAD(seen, 1, '9999-12-31') OVER (PARTITION BY shop, till ORDER BY seen) AS ends
FROM (SELECT * FROM west UNION SELECT * FROM east);
