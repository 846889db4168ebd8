-- All rows of a member have the same day of joining, so it does not say which is the latest.
-- Breaks: corrections
-- Says: the target keeps a key's first joined
CREATE TABLE forms (member INT, town STRING, joined DATE);
CREATE TABLE members LIKE forms;

MERGE INTO members m
USING (SELECT * FROM forms QUALIFY ROW_NUMBER() OVER (PARTITION BY member ORDER BY joined DESC) = 1) f
ON f.member = m.member
WHEN MATCHED THEN UPDATE SET town = f.town
WHEN NOT MATCHED THEN INSERT VALUES (f.member, f.town, f.joined);
