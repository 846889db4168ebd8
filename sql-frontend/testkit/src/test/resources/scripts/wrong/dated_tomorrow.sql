-- A version takes effect on the day after its load. A second change on that day ends it before it starts.
-- Breaks: same_day
-- Says: from the day after the load
CREATE TABLE tariffs (route INT, fare INT);
CREATE TABLE fares (route INT, fare INT, first_day DATE, last_day DATE);

BEGIN;
UPDATE fares f SET last_day = CURRENT_DATE FROM tariffs t
WHERE t.route = f.route AND f.last_day IS NULL AND t.fare IS DISTINCT FROM f.fare;
INSERT INTO fares SELECT *, CURRENT_DATE + 1, NULL FROM tariffs
WHERE route NOT IN (SELECT route FROM fares WHERE last_day IS NULL);
COMMIT;
