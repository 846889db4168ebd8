-- The session has a zone, and the history is kept in its local time.
-- Says: in another zone
ALTER SESSION SET TIMEZONE = 'Asia/Tokyo';
CREATE TABLE gates (gate INT, state STRING, seen TIMESTAMP_LTZ);
CREATE VIEW gate_history AS
SELECT gate, state, seen::TIMESTAMP_NTZ AS starts, LEAD(seen::TIMESTAMP_NTZ) OVER (PARTITION BY gate ORDER BY seen) AS ends
FROM (SELECT DISTINCT * FROM gates);
