# By default a snapshot leaves a deleted key open.
# Needs: deletes
setup: |
  CREATE TABLE accounts (region STRING, account INT, plan STRING, seats INT, seen TIMESTAMP);
  CREATE SNAPSHOT plans WITH (unique_key = ('region', 'account'),
    strategy = 'timestamp', updated_at = 'seen')
  AS SELECT * FROM accounts;
step: |
  RUN SNAPSHOT plans;
source: {table: accounts, key: [region, account], time: seen, load: upsert}
target: {table: plans, valid_from: dbt_valid_from, valid_to: dbt_valid_to}
