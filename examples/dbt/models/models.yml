models:
  - name: plan_history
    columns:
      - name: account_id
        data_tests: [not_null]
      - name: plan
        data_tests:
          - accepted_values:
              arguments: {values: [basic, plus, pro, team]}
  - name: current_plans
    columns:
      - name: account_id
        data_tests: [unique]

unit_tests:
  - name: late_row_splits_the_version_that_covered_it
    model: plan_history
    overrides: {macros: {is_incremental: true}}
    given:
      - input: this
        # As SQL, since dbt can type other fixtures only once the table exists.
        format: sql
        rows: &stored |
          select $1 as account_id, $2 as plan, 0 as monthly_fee, $3::timestamp_ntz as valid_from, 1 as delivery
          from values (7, 'basic', '2026-01-01'), (7, 'pro', '2026-03-01'), (8, 'team', '2026-01-01')
      - input: ref('plan_changes')
        rows:
          - {account_id: 7, plan: plus, changed_at: "2026-02-01", delivery: 2}
    expect:
      rows:
        - {account_id: 7, plan: basic, valid_from: "2026-01-01", valid_to: "2026-02-01"}
        - {account_id: 7, plan: plus, valid_from: "2026-02-01", valid_to: "2026-03-01"}
        - {account_id: 7, plan: pro, valid_from: "2026-03-01", valid_to: null}

  - name: late_row_before_the_first_version_starts_the_history
    model: plan_history
    overrides: {macros: {is_incremental: true}}
    given:
      - input: this
        format: sql
        rows: *stored
      - input: ref('plan_changes')
        rows:
          - {account_id: 8, plan: basic, changed_at: "2025-11-15", delivery: 2}
    expect:
      rows:
        - {account_id: 8, plan: basic, valid_from: "2025-11-15", valid_to: "2026-01-01"}
        - {account_id: 8, plan: team, valid_from: "2026-01-01", valid_to: null}
