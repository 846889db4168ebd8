-- Breaks: in order
-- Says: type 1
CREATE TABLE events (id INT, town STRING, seen TIMESTAMP_NTZ);
CREATE VIEW towns AS
SELECT id, town, seen FROM events QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY seen::DATE DESC) = 1;
