-- Breaks: in order
-- Says: 2026-11-01
ALTER SESSION SET TIMEZONE = 'America/Chicago';
CREATE TABLE gates (gate INT, state STRING, seen TIMESTAMP_LTZ);
CREATE VIEW gate_history AS
SELECT gate, state, seen::TIMESTAMP_NTZ AS starts, LEAD(seen::TIMESTAMP_NTZ) OVER (PARTITION BY gate ORDER BY seen) AS ends
FROM (SELECT DISTINCT * FROM gates);
