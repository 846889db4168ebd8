-- Breaks: ties
CREATE TABLE extract (id INT, town STRING);
CREATE TABLE towns (sk INT AUTOINCREMENT, id INT, town STRING, starts TIMESTAMP_NTZ);
INSERT INTO towns (id, town, starts)
SELECT id, town, SYSDATE() FROM (
  SELECT * FROM extract EXCEPT SELECT id, MAX_BY(town, sk) FROM towns GROUP BY id);
TRUNCATE TABLE extract;
