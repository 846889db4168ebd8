"""PUT, GET and write_pandas, with files that the server itself may not read."""

import datetime
import io

import pandas as pd
import pytest
from snowflake.connector import ProgrammingError
from snowflake.connector.pandas_tools import write_pandas

FRAME = pd.DataFrame(
    {
        "id": [1, -2, 2**62],
        "price": [1.5, None, 1e-9],
        'the "city"': ["Troms\u00f8", None, ""],
        "active": [True, False, True],
        "born": [datetime.date(1960, 1, 2), None, datetime.date(9999, 12, 31)],
        "seen": pd.to_datetime(["2026-01-01 10:00:00.123456789", None, "1969-12-31 23:59:59.5"]),
        "paid": pd.to_datetime(["2026-01-01", "2026-07-01", None], utc=True),
    }
)


def fetch(varve_db, query):
    return varve_db.connection.cursor().execute(query).fetch_pandas_all()


@pytest.mark.parametrize(
    "options", [{}, {"compression": "snappy", "chunk_size": 2}, {"overwrite": True}], ids=str
)
def test_frame_comes_back_equal(varve_db, options):
    success, _, rows, _ = write_pandas(
        varve_db.connection, FRAME, "T", auto_create_table=True, use_logical_type=True, **options
    )

    assert (success, rows) == (True, 3)
    pd.testing.assert_frame_equal(fetch(varve_db, "SELECT * FROM t"), FRAME)


def test_chunks_that_are_uploaded_together_are_all_loaded(varve_db):
    varve_db.execute("CREATE TABLE t (n INT)")
    frame = pd.DataFrame({"N": [1] * 5})

    write_pandas(varve_db.connection, frame, "T", chunk_size=1, bulk_upload_chunks=True)

    assert varve_db.execute("SELECT SUM(n) FROM t") == [(5,)]


def test_files_go_to_a_stage_and_back(varve_db, tmp_path):
    (tmp_path / "a.csv").write_text("1\n")
    (tmp_path / "b c.csv").write_text("2\n")
    (tmp_path / "back").mkdir()

    varve_db.execute(f"PUT 'file://{tmp_path}/*.csv' @~/in AUTO_COMPRESS = FALSE")
    varve_db.execute(f"GET @~/in file://{tmp_path}/back")

    assert (tmp_path / "back/a.csv").read_text() == "1\n"
    assert (tmp_path / "back/b c.csv").read_text() == "2\n"


def test_stream_is_compressed_and_loaded(varve_db):
    varve_db.execute("CREATE TABLE t (n INT)")

    varve_db.connection.cursor().execute("PUT file://n.csv @%t", file_stream=io.BytesIO(b"7\n"))

    assert varve_db.execute("COPY INTO t")[0][:2] == ("n.csv.gz", "LOADED")


def test_put_among_other_statements_is_refused(varve_db):
    with pytest.raises(ProgrammingError, match="only by itself"):
        varve_db.execute("SELECT 1; PUT file://a.csv @~")
