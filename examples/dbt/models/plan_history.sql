{{ config(materialized='incremental', incremental_strategy='merge', unique_key=['account_id', 'valid_from']) }}

-- One row for each plan that an account has had, from valid_from up to but not including valid_to.
-- New rows are found by their delivery, not by their time, so a late one is never missed.
with arrived as (
    select account_id, plan, monthly_fee, changed_at as valid_from, delivery
    from {{ ref('plan_changes') }}
    {% if is_incremental() %}
    where delivery > (select coalesce(max(delivery), 0) from {{ this }})
    {% endif %}
),

candidates as (
    select * from arrived
    {% if is_incremental() %}
    -- The stored versions of the same accounts, since a new row may cut one of them short.
    union all
    select account_id, plan, monthly_fee, valid_from, delivery
    from {{ this }}
    where account_id in (select account_id from arrived)
    {% endif %}
),

-- A later delivery for the same instant is a correction.
versions as (
    select * from candidates
    qualify row_number() over (partition by account_id, valid_from order by delivery desc) = 1
)

select
    account_id,
    plan,
    monthly_fee,
    valid_from,
    lead(valid_from) over (partition by account_id order by valid_from) as valid_to,
    delivery
from versions
