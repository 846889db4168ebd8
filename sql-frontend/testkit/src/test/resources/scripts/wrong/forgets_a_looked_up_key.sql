-- The lookup's rows are fixed, so its numbers are too. A change of country is never looked for.
-- Breaks: in order
-- Says: should have country_id
CREATE TABLE countries (country_id INT AUTOINCREMENT, code STRING);
INSERT INTO countries (code) VALUES ('NO'), ('SE');
CREATE TABLE ships_in (ship INT, name STRING, code STRING);
CREATE TABLE ships (ship INT, name STRING, country_id INT);

MERGE INTO ships d USING (SELECT ship, name, country_id FROM ships_in LEFT JOIN countries USING (code)) s ON s.ship = d.ship
WHEN MATCHED AND s.name IS DISTINCT FROM d.name THEN UPDATE ALL BY NAME
WHEN NOT MATCHED THEN INSERT ALL BY NAME;
