"""The fixtures and the command, as the installed package gives them."""

import datetime
import subprocess
import sys

import pytest

import varve


def test_databases_share_neither_tables_nor_a_clock(varve_server, varve_db):
    varve_db.execute("CREATE TABLE t (n INT); ALTER CLOCK ADVANCE '1 day'")

    with varve_server.database() as other:
        assert other.execute("SHOW TABLES") == []
        assert other.execute("SELECT CURRENT_DATE") == [(datetime.date(2026, 1, 1),)]
    assert varve_db.execute("SELECT CURRENT_DATE") == [(datetime.date(2026, 1, 2),)]


def test_database_outlives_the_connection_that_a_test_closes(varve_db):
    varve_db.execute("CREATE TABLE t AS SELECT 7 AS n")
    varve_db.connection.close()

    assert varve_db.connect().cursor().execute("SELECT n FROM t").fetchall() == [(7,)]


def test_failing_script_stops_the_server(tmp_path, capfd):
    (tmp_path / "init.sql").write_text("SELECT nothing")

    with pytest.raises(varve.VarveError, match="did not start"):
        varve.Server(init=[tmp_path / "init.sql"])
    assert "UNKNOWN_COLUMN" in capfd.readouterr().err


def test_mistake_in_a_pipeline_is_no_verdict(tmp_path):
    (tmp_path / "pipeline.yml").write_text("stepp: SELECT 1")

    with pytest.raises(varve.VarveError, match=r"pipeline\.yml"):
        varve.verify(tmp_path / "pipeline.yml")


def test_runtime_runs_javascript(varve_db):
    varve_db.execute("CREATE PROCEDURE p() RETURNS FLOAT LANGUAGE JAVASCRIPT AS 'return 6 * 7'")

    assert varve_db.execute("CALL p()") == [(42,)]


def test_runtime_has_the_encodings_and_zones_of_a_whole_jdk(tmp_path):
    (tmp_path / "cities.csv").write_text("city\n東京\n", encoding="euc-jp")
    query = """
        SELECT city, CONVERT_TIMEZONE('UTC', 'Asia/Tokyo', '2026-01-01'::TIMESTAMP)::TIME
        FROM read_csv('cities.csv', encoding => 'EUC-JP')"""

    printed = subprocess.check_output(
        [sys.executable, "-m", "varve", "run", "--format=csv", "-"],
        input=query,
        cwd=tmp_path,
        encoding="utf-8",
    )

    assert printed.splitlines()[1] == "東京,09:00:00"
