-- The stage table holds one day's extract. The phone number is only corrected in place.
-- Says: holds one dated snapshot
-- Says: phone overwritten in the current version
CREATE TABLE extract (as_of DATE, agent INT, team STRING, phone STRING);
CREATE TABLE agents (agent INT, team STRING, phone STRING, first_day DATE, last_day DATE);
UPDATE agents a SET last_day = (SELECT MAX(as_of) FROM extract) - 1
WHERE last_day IS NULL AND NOT EXISTS (SELECT 1 FROM extract e WHERE e.agent = a.agent AND EQUAL_NULL(e.team, a.team));
MERGE INTO agents a USING extract e ON e.agent = a.agent AND a.last_day IS NULL
WHEN MATCHED THEN UPDATE SET phone = e.phone
WHEN NOT MATCHED THEN INSERT VALUES (e.agent, e.team, e.phone, e.as_of, NULL);
