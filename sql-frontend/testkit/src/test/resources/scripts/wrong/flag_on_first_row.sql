-- The order lacks DESC, so the flag stays on the first version.
-- Breaks: in order
-- Says: has live = true
CREATE TABLE feed (id INT, plan STRING, changed TIMESTAMP_NTZ);
CREATE VIEW plans AS
SELECT id, plan, changed AS starts, LEAD(changed) OVER (PARTITION BY id ORDER BY changed) AS ends,
       ROW_NUMBER() OVER (PARTITION BY id ORDER BY changed) = 1 AS live
FROM (SELECT DISTINCT * FROM feed);
