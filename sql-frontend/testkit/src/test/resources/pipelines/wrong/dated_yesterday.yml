# The description says that a version starts on the day of its load, but it starts a day earlier.
# Needs: none of the inputs
setup: |
  CREATE TABLE tariffs (route INT, fare INT);
  CREATE TABLE fares (route INT, fare INT, first_day DATE, next_day DATE);
step: |
  UPDATE fares f SET next_day = CURRENT_DATE - 1 FROM tariffs t
  WHERE t.route = f.route AND f.next_day IS NULL AND t.fare IS DISTINCT FROM f.fare;
  INSERT INTO fares SELECT *, CURRENT_DATE - 1, NULL FROM tariffs
  WHERE route NOT IN (SELECT route FROM fares WHERE next_day IS NULL);
source: {table: tariffs, key: [route], load: snapshot, deleted: false}
target: {table: fares, valid_from: first_day, valid_to: next_day, time: load, grain: day}
inputs: []
