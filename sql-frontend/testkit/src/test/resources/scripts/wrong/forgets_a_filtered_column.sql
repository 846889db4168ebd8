-- Only addresses of some form are loaded, and a change of one is never looked for.
-- Breaks: in order
-- Says: should have mail = b@b.b
CREATE TABLE people (person INT, town STRING, mail STRING NOT NULL);
CREATE TABLE contacts LIKE people;

MERGE INTO contacts c USING (SELECT * FROM people WHERE mail LIKE '%@%.%') p ON p.person = c.person
WHEN MATCHED AND p.town IS DISTINCT FROM c.town THEN UPDATE ALL BY NAME
WHEN NOT MATCHED THEN INSERT ALL BY NAME;
