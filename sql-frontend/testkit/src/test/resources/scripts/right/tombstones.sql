-- A time of deletion marks a deleted row, which becomes a version of its own with no values.
-- Says: deleted when deleted_at is set
-- Says: a deletion leaves a row with is_gone = true
CREATE TABLE synced (id INT, email STRING, updated_at TIMESTAMP_LTZ, deleted_at TIMESTAMP_LTZ, synced_at TIMESTAMP_LTZ DEFAULT CURRENT_TIMESTAMP());
CREATE VIEW emails AS
SELECT id, email, is_gone, updated_at AS starts, LEAD(updated_at) OVER (PARTITION BY id ORDER BY updated_at) AS ends
FROM (SELECT DISTINCT id, IFF(deleted_at IS NULL, email, NULL) AS email, deleted_at IS NOT NULL AS is_gone, updated_at FROM synced);
