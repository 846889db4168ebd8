-- A snapshot that the script never runs.
-- Says: source rooms: key room, time changed, deleted when missing, holds the current rows
CREATE TABLE rooms (room INT, beds INT, changed TIMESTAMP_NTZ);
CREATE SNAPSHOT rooms_history WITH (unique_key = 'room', strategy = 'timestamp', updated_at = 'changed', hard_deletes = 'invalidate')
AS SELECT * FROM rooms;
