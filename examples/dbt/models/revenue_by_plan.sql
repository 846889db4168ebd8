{{ config(materialized='dynamic_table', target_lag='1 minute', snowflake_warehouse=target.warehouse,
          post_hook='alter dynamic table {{ this }} refresh') }}

select plan, count(*) as accounts, sum(monthly_fee) as monthly_revenue
from {{ ref('plan_history') }}
where valid_to is null
group by plan
