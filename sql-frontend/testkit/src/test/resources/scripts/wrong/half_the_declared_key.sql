-- The window forgets the tenant, which only the primary key shows to be part of the key.
-- Breaks: in order
-- Says: key (tenant, id)
CREATE TABLE feed (tenant STRING, id INT, plan STRING, changed TIMESTAMP_NTZ, PRIMARY KEY (tenant, id, changed));
CREATE VIEW plans AS
SELECT tenant, id, plan, changed AS starts, LEAD(changed) OVER (PARTITION BY id ORDER BY changed) AS ends
FROM (SELECT DISTINCT * FROM feed);
