-- Breaks: in order
-- Says: overlap
CREATE TABLE extract (id INT, town STRING);
CREATE TABLE towns (id INT, town STRING, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ);
INSERT INTO towns SELECT id, town, SYSDATE(), NULL FROM extract e
WHERE NOT EXISTS (SELECT 1 FROM towns t WHERE t.id = e.id AND t.town = e.town);
