{{ config(materialized='view') }}

-- The changes that have arrived so far.
select delivery, account_id, plan, monthly_fee::number(8, 2) as monthly_fee, changed_at
from {{ ref('raw_plan_changes') }}
where delivery <= {{ var('delivery') }}
