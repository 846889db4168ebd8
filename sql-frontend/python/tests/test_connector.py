"""Snowflake's Python connector against the server."""

import datetime
from decimal import Decimal

import pytest
from snowflake.connector import DictCursor, ProgrammingError

JSON = {"PYTHON_CONNECTOR_QUERY_RESULT_FORMAT": "JSON"}

MOMENTS = [
    "2026-03-01 12:34:56.123456789 +05:30",
    "1969-12-31 23:59:58.5 -08:00",
    "9999-12-30 00:00:00 +00:00",
]

VALUES = {
    "NUMBER(38, 0)": ["0", "-1", "-9223372036854775808", "9223372036854775807"],
    "NUMBER(38, 2)": ["0.5", "-" + "9" * 36 + ".99", "9" * 36],
    "NUMBER(10, 4)": ["-12.5", "0.0001"],
    "FLOAT": ["1.5", "-inf", "1e-300"],
    "BOOLEAN": ["true", "false"] * 5,
    "VARCHAR": ["", "bl\u00e5 \U0001f600"],
    "BINARY": ["", "00ff"],
    "DATE": ["1900-01-01", "9999-12-31"],
    **{f"TIME({scale})": ["00:00:00", "23:59:59.123456789"] for scale in range(10)},
    **{
        f"TIMESTAMP_{zone}({scale})": MOMENTS
        for zone in ("NTZ", "LTZ", "TZ")
        for scale in range(10)
    },
}


@pytest.mark.parametrize("sql_type", VALUES)
def test_arrow_gives_the_values_that_json_gives(varve_db, sql_type):
    texts = [None, *VALUES[sql_type]]
    query = f"SELECT column1::{sql_type} FROM VALUES " + ", ".join(["(%s)"] * len(texts))
    by_json = varve_db.connect(session_parameters=JSON).cursor().execute(query, texts).fetchall()

    cursor = varve_db.connection.cursor()
    by_row = cursor.execute(query, texts).fetchall()
    by_column = cursor.execute(query, texts).fetch_arrow_all().column(0)

    assert by_row == by_json
    assert [offset(value) for (value,) in by_row] == [offset(value) for (value,) in by_json]
    assert [comparable(value) for value in by_column.to_pylist()] == [
        comparable(value) for (value,) in by_json
    ]


def offset(value):
    return value.utcoffset() if isinstance(value, datetime.datetime) else None


def comparable(value):
    """A table holds scaled numbers as floats."""
    return float(value) if isinstance(value, Decimal) else value


def test_open_end_of_a_history_reaches_pandas(varve_db):
    query = """
        SELECT IFF(SEQ4() = 99999, '9999-12-31', '2026-01-01')::TIMESTAMP_NTZ AS valid_to
        FROM TABLE(GENERATOR(ROWCOUNT => 100000))"""

    frame = varve_db.connection.cursor().execute(query).fetch_pandas_all()

    assert frame["VALID_TO"].max() == datetime.datetime(9999, 12, 31)


def test_empty_result_keeps_its_columns(varve_db):
    cursor = varve_db.connection.cursor().execute("SELECT 1 AS a, NULL AS b WHERE FALSE")

    assert list(cursor.fetch_pandas_all().columns) == ["A", "B"]


def test_semi_structured_values_are_json_text(varve_db):
    assert varve_db.execute("SELECT [1], 'a'::VARIANT, NULL") == [("[\n  1\n]", '"a"', None)]


def test_description_says_which_columns_can_be_null(varve_db):
    varve_db.execute("CREATE TABLE t (id INT NOT NULL, city STRING)")

    cursor = varve_db.connection.cursor().execute("SELECT * FROM t")

    assert [column.is_nullable for column in cursor.description] == [False, True]


def test_instants_follow_the_zone_of_the_session(varve_db):
    varve_db.execute("ALTER SESSION SET TIMEZONE = 'Asia/Tokyo'")

    [(now,)] = varve_db.execute("SELECT CURRENT_TIMESTAMP")

    assert now.isoformat() == "2026-01-01T09:00:00+09:00"


def test_result_is_read_again_by_its_id(varve_db):
    query_id = varve_db.connection.cursor().execute("SELECT 7").sfqid

    assert varve_db.connect().cursor().query_result(query_id).fetchall() == [(7,)]


def test_asynchronous_query_of_several_statements(varve_db):
    cursor = varve_db.connection.cursor(DictCursor)
    cursor.execute_async("SELECT 1 AS a; SELECT 2 AS b", num_statements=2)

    cursor.get_results_from_sfqid(cursor.sfqid)

    assert cursor.fetchall() == [{"A": 1}]
    assert cursor.nextset().fetchall() == [{"B": 2}]


def test_declared_exception_keeps_its_number(varve_db):
    with pytest.raises(ProgrammingError) as failure:
        varve_db.execute("DECLARE e EXCEPTION (-20002, 'No'); BEGIN RAISE e; END")

    assert (failure.value.errno, failure.value.sqlstate) == (-20002, "P0001")


def test_ended_session_counts_as_expired(varve_db):
    varve_db.connection.rest.delete_session()

    with pytest.raises(ProgrammingError, match="390114"):
        varve_db.execute("SELECT 1")
    assert varve_db.connection.expired
