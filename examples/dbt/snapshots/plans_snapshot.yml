# A snapshot sees only the latest state at each run, so unlike plan_history it misses a late row.
snapshots:
  - name: plans_snapshot
    relation: ref('current_plans')
    config:
      unique_key: account_id
      strategy: timestamp
      updated_at: changed_at
      dbt_valid_to_current: "'9999-12-31'::timestamp_ntz"
      snapshot_meta_column_names:
        dbt_valid_from: valid_from
        dbt_valid_to: valid_to
        dbt_scd_id: version_id
        dbt_updated_at: seen_change_at
