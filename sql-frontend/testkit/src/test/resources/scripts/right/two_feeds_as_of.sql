-- Each change of either feed starts a version. The task that must run first is created last.
-- Says: target profiles: type 2 on [starts, ends)
CREATE TABLE names (id INT, name STRING, renamed TIMESTAMP_NTZ);
CREATE TABLE homes (person INT, town STRING, moved TIMESTAMP_NTZ);
CREATE TABLE instants (id INT, starts TIMESTAMP_NTZ);
CREATE TABLE profiles (id INT, name STRING, town STRING, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ);
CREATE TASK build SCHEDULE = '5 MINUTE' AS
INSERT OVERWRITE INTO profiles
SELECT i.id, name, town, starts, LEAD(starts) OVER (PARTITION BY i.id ORDER BY starts)
FROM instants i
ASOF JOIN names n MATCH_CONDITION (starts >= renamed) ON i.id = n.id
ASOF JOIN homes h MATCH_CONDITION (starts >= moved) ON i.id = h.person;
CREATE TASK gather SCHEDULE = '5 MINUTE' AS
INSERT OVERWRITE INTO instants SELECT id, renamed FROM names UNION SELECT person, moved FROM homes;
