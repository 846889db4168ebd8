# A snapshot that compares columns.
setup: |
  CREATE TABLE accounts (region STRING, account INT, plan STRING, seats INT, seen TIMESTAMP);
  CREATE SNAPSHOT plans WITH (unique_key = ('region', 'account'),
    strategy = 'check', check_cols = ('plan', 'seats'), hard_deletes = 'invalidate')
  AS SELECT * FROM accounts;
step: |
  RUN SNAPSHOT plans;
source: {table: accounts, key: [region, account], time: seen, load: upsert}
target: {table: plans, valid_from: dbt_valid_from, valid_to: dbt_valid_to}
