def test_task_puts_a_late_row_in_its_place(varve_db):
    varve_db.execute("""
        INSERT INTO feed VALUES (1, 'basic', '2026-02-01'), (1, 'pro', '2026-02-20');
        ALTER CLOCK ADVANCE '5 minutes';
        INSERT INTO feed VALUES (1, 'gold', '2026-02-10');
        ALTER CLOCK ADVANCE '5 minutes'""")

    tiers = varve_db.execute("SELECT tier FROM dim FOR validity AS OF '2026-02-15'")

    assert tiers == [("gold",)]


def test_next_test_starts_afresh(varve_db):
    cursor = varve_db.connection.cursor()

    cursor.execute("SELECT COUNT(*), CURRENT_TIME::STRING FROM feed")

    assert cursor.fetchone() == (0, "00:00:00")
