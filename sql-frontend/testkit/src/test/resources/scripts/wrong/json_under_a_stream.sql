-- Documents are only appended, although the load asks for insertions. Two of one key both get a row.
-- Breaks: bursts
-- Says: each batch is appended
CREATE TABLE dumps (doc VARIANT);
CREATE STREAM added ON TABLE dumps;
CREATE TABLE depots (depot INT, manager STRING);

MERGE INTO depots d
USING (SELECT doc:depot::INT AS depot, doc:manager::STRING AS manager FROM added WHERE METADATA$ACTION = 'INSERT') a
ON a.depot = d.depot
WHEN MATCHED THEN UPDATE SET manager = a.manager
WHEN NOT MATCHED THEN INSERT VALUES (a.depot, a.manager);
