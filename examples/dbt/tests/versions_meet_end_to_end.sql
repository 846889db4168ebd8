-- Each version ends where the account's next one starts, and only the last is open.
select account_id, valid_from, valid_to
from {{ ref('plan_history') }}
qualify valid_to is distinct from lead(valid_from) over (partition by account_id order by valid_from)
