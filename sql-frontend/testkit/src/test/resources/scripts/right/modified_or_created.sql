-- A new row has no time of modification. The history also has the current and the previous plan.
-- Says: time modified, created for the time of a first change
-- Says: last_plan the previous plan
-- Says: plan_now overwritten in all versions
CREATE TABLE subscriptions (id INT, plan STRING, created TIMESTAMP_NTZ, modified TIMESTAMP_NTZ);
CREATE DYNAMIC TABLE plans TARGET_LAG = '1 hour' WAREHOUSE = w AS
SELECT id, plan, LAG(plan) OVER (PARTITION BY id ORDER BY at_) AS last_plan,
  FIRST_VALUE(plan) OVER (PARTITION BY id ORDER BY at_ DESC) AS plan_now,
  at_ AS starts, LEAD(at_) OVER (PARTITION BY id ORDER BY at_) AS ends
FROM (SELECT DISTINCT id, plan, COALESCE(modified, created) AS at_ FROM subscriptions);
