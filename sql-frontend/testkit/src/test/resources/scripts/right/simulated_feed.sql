-- Says: source readings: key gauge
-- Says: target levels: type 2
CREATE TABLE seeds (gauge INT, depth INT);
CREATE TABLE gauges AS SELECT * FROM seeds;
CREATE TABLE readings AS SELECT *, CURRENT_TIMESTAMP::TIMESTAMP_NTZ AS taken FROM gauges;
CREATE TASK simulate SCHEDULE = '5 MINUTE' AS
INSERT INTO readings SELECT gauge, UNIFORM(1, 9, RANDOM()), CURRENT_TIMESTAMP FROM gauges SAMPLE (20 ROWS);
CREATE VIEW levels AS
SELECT *, LEAD(taken) OVER (PARTITION BY gauge ORDER BY taken) AS until FROM (SELECT DISTINCT * FROM readings);
