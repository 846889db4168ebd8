{{ config(materialized='table') }}

select account_id, plan, monthly_fee, valid_from as changed_at
from {{ ref('plan_history') }}
where valid_to is null
