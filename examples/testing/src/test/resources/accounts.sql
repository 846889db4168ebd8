-- The application keeps one current row for each account.
CREATE TABLE accounts (id INT, plan STRING, updated_at TIMESTAMP);

-- An update arrives as a DELETE and an INSERT: the first closes a version, the second opens one.
CREATE DYNAMIC TABLE account_history (id INT, plan STRING, valid_from TIMESTAMP, valid_to TIMESTAMP)
  TARGET_LAG = '1 minute'
  WAREHOUSE = transforms
  REFRESH USING (
    MERGE INTO SELF h
    USING (
      SELECT id, plan, updated_at, METADATA$ACTION AS action,
        -- A deleted row leaves no time behind, so its version ends at the refresh.
        COALESCE(MAX(IFF(METADATA$ACTION = 'INSERT', updated_at, NULL)) OVER (PARTITION BY id),
                 SYSDATE()) AS ended_at
      FROM accounts CHANGES(INFORMATION => DEFAULT)) c
    ON c.action = 'DELETE' AND h.id = c.id AND h.valid_to IS NULL
    WHEN MATCHED THEN UPDATE SET valid_to = c.ended_at
    WHEN NOT MATCHED AND c.action = 'INSERT' THEN INSERT VALUES (c.id, c.plan, c.updated_at, NULL));
