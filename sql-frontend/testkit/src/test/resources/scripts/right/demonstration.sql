-- A tutorial that loads rows, runs the load, changes them and runs it again.
-- Says: source crm.people: key person_id, changes happen as they are loaded, deleted when missing, holds the current rows
-- Says: surrogate key person_sk
CREATE OR REPLACE DATABASE shop;
CREATE SCHEMA crm;
CREATE SCHEMA mart;
CREATE TABLE crm.people (person_id INT AUTOINCREMENT, name STRING, town STRING);
CREATE TABLE mart.people_history (
  person_sk INT AUTOINCREMENT, person_id INT, name STRING, town STRING,
  since TIMESTAMP_NTZ, until TIMESTAMP_NTZ, live NUMBER(1));
CREATE STREAM crm.people_news ON TABLE crm.people;
CREATE VIEW mart.people_now AS SELECT person_id, name, town FROM mart.people_history WHERE live = 1;

INSERT INTO crm.people (name, town) VALUES ('Ann', 'Oslo'), ('Bo', 'Rome');
INSERT INTO mart.people_history (person_id, name, town, since, live)
SELECT person_id, name, town, CURRENT_TIMESTAMP(), 1 FROM crm.people_news;
SELECT * FROM mart.people_now;

UPDATE crm.people SET town = 'Bern' WHERE person_id = 1;
DELETE FROM crm.people WHERE person_id = 2;
MERGE INTO mart.people_history h
USING (SELECT *, METADATA$ACTION AS action FROM crm.people_news) n
ON h.person_id = n.person_id AND h.live = 1 AND n.action = 'DELETE'
WHEN MATCHED THEN UPDATE SET until = CURRENT_TIMESTAMP(), live = 0
WHEN NOT MATCHED AND n.action = 'INSERT' THEN
  INSERT (person_id, name, town, since, live) VALUES (n.person_id, n.name, n.town, CURRENT_TIMESTAMP(), 1);
SELECT * FROM mart.people_now;

DROP TABLE mart.people_history;
DROP DATABASE shop;
