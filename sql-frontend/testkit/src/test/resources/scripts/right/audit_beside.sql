-- A journal of the stream's rows is no rival for the target. The stream starts with initial rows.
-- Says: target teams: type 1
-- Says: also filled, but not judged: trail
CREATE TABLE staff (id INT PRIMARY KEY, team STRING);
CREATE STREAM news ON TABLE staff SHOW_INITIAL_ROWS = TRUE;
CREATE TABLE teams LIKE staff;
CREATE TABLE trail (id INT, team STRING, what STRING, noted TIMESTAMP_NTZ);
BEGIN;
INSERT INTO trail SELECT id, team, METADATA$ACTION, SYSDATE() FROM news;
DELETE FROM teams WHERE id IN (SELECT id FROM news);
INSERT INTO teams SELECT id, team FROM news WHERE METADATA$ACTION = 'INSERT';
COMMIT;
