-- A number that is compared with the bounds in a lookup is no position in a log.
-- Says: grade comes from points
CREATE TABLE bands (low INT, high INT, grade STRING);
INSERT INTO bands VALUES (40, 59, 'pass'), (60, 100, 'merit');
CREATE TABLE marks (pupil INT, points INT);
CREATE TABLE grades (pupil INT, grade STRING);

MERGE INTO grades g USING (SELECT pupil, grade FROM marks LEFT JOIN bands ON points BETWEEN low AND high) m
ON m.pupil = g.pupil
WHEN MATCHED THEN UPDATE ALL BY NAME
WHEN NOT MATCHED THEN INSERT ALL BY NAME;
