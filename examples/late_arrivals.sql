-- A type 2 dimension that stays right when rows arrive late.
--
--     ./varve run examples/late_arrivals.sql
--
-- A feed tells us which plan each customer is on, and since when. We want one row for each
-- stretch of time on one plan, whatever the order in which the feed tells us.

CREATE TABLE plan_feed (customer STRING, plan STRING, since DATE);

INSERT INTO plan_feed VALUES
    ('Ada',   'free', '2025-01-01'),
    ('Ada',   'team', '2025-06-01'),
    ('Grace', 'free', '2025-02-01'),
    ('Grace', 'free', '2025-09-01');  -- A repeat: Grace was still on the free plan.

-- 1. The warehouse way: a dynamic table that merges the feed's changes into itself.
--
-- Closing the open row and appending a new one is not enough, because a late row belongs in the
-- middle. So each refresh works out the versions of the customers that have news, and merges them.
-- Other customers are not read.

CREATE DYNAMIC TABLE plan_history (customer STRING, plan STRING, valid_from DATE, valid_to DATE)
    TARGET_LAG = '1 minute'
    WAREHOUSE = etl
    REFRESH USING (
        MERGE INTO SELF AS old
        USING (
            WITH news AS (
                SELECT DISTINCT customer FROM plan_feed CHANGES(INFORMATION => APPEND_ONLY)
            ), seen AS (
                SELECT DISTINCT customer, plan, since FROM plan_feed JOIN news USING (customer)
            ), marked AS (
                SELECT *,
                       plan IS DISTINCT FROM LAG(plan) OVER (PARTITION BY customer ORDER BY since)
                           AS starts_version
                FROM seen
            )
            SELECT customer, plan, starts_version, since AS valid_from,
                   LEAD(since) OVER (PARTITION BY customer, starts_version ORDER BY since)
                       AS valid_to
            FROM marked
        ) AS new
        ON old.customer = new.customer AND old.valid_from = new.valid_from
        WHEN MATCHED AND NOT new.starts_version THEN DELETE
        WHEN MATCHED THEN UPDATE SET old.valid_to = new.valid_to
        WHEN NOT MATCHED AND new.starts_version THEN
            INSERT VALUES (new.customer, new.plan, new.valid_from, new.valid_to)
    );

-- Ada has two versions. Grace has one, as her repeat changed nothing.
SELECT 'on time' AS step, * FROM plan_history ORDER BY customer, valid_from;

-- 2. Two rows arrive late: in the spring, both customers were on the pro plan.

SET before_late_rows = CURRENT_TIMESTAMP();

INSERT INTO plan_feed VALUES
    ('Ada',   'pro', '2025-03-15'),
    ('Grace', 'pro', '2025-05-01');

-- The table would catch up by itself within a minute. We need not wait.
ALTER DYNAMIC TABLE plan_history REFRESH;

-- Ada's free version is cut short, and pro fills the gap up to team. Grace's repeat now matters:
-- it says when her pro plan had ended.
SELECT 'after late rows' AS step, * FROM plan_history ORDER BY customer, valid_from;

-- 3. The same in one statement. APPLY CHANGES creates a history table, which remembers repeats and
-- puts each row where it belongs. It gets the rows as they came: first those on time...

APPLY CHANGES INTO plan_versions
    FROM (SELECT * FROM plan_feed AT(TIMESTAMP => $before_late_rows))
    KEYS (customer) SEQUENCE BY since STORED AS SCD TYPE 2;

-- ...and then the whole feed again. Rows that it has seen are ignored, so a replay is harmless.
APPLY CHANGES INTO plan_versions FROM plan_feed KEYS (customer) SEQUENCE BY since;

SELECT 'APPLY CHANGES' AS step, * FROM plan_versions ORDER BY customer, valid_from;

-- The two ways agree.
SELECT COUNT(*) AS rows_that_differ
FROM ((SELECT * FROM plan_history EXCEPT SELECT * FROM plan_versions)
      UNION ALL
      (SELECT * FROM plan_versions EXCEPT SELECT * FROM plan_history));

-- A history table also answers "what held on that day?"
SELECT customer, plan AS plan_on_april_1
FROM plan_versions FOR validity AS OF '2025-04-01'
ORDER BY customer;
