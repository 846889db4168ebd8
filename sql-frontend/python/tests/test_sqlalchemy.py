"""SQLAlchemy's reflection. It runs where snowflake-sqlalchemy is installed."""

import pandas as pd
import pytest

pytest.importorskip("snowflake.sqlalchemy")

import sqlalchemy


@pytest.fixture
def engine(varve_db):
    varve_db.execute("""
        CREATE TABLE plans (id INT AUTOINCREMENT PRIMARY KEY, name VARCHAR(9) NOT NULL UNIQUE)
          COMMENT = 'On sale';
        CREATE TABLE accounts (plan_id INT REFERENCES plans (id), fee NUMBER(8, 2) DEFAULT 0);
        CREATE VIEW names AS SELECT name FROM plans;
        CREATE SEQUENCE ids""")
    return sqlalchemy.create_engine("snowflake://", creator=varve_db.connect)


def test_tables_are_reflected(engine):
    metadata = sqlalchemy.MetaData()
    metadata.reflect(engine)

    plans, accounts = metadata.tables["plans"], metadata.tables["accounts"]
    assert [(one.name, one.primary_key, one.nullable) for one in plans.c] == [
        ("id", True, False),
        ("name", False, False),
    ]
    assert (plans.comment, plans.c.name.type.length) == ("On sale", 9)
    assert accounts.c.plan_id.references(plans.c.id)
    assert accounts.c.fee.type.scale == 2


def test_other_objects_are_listed(engine):
    inspector = sqlalchemy.inspect(engine)

    assert inspector.get_schema_names() == ["information_schema", "public"]
    assert inspector.get_view_names() == ["names"]
    assert inspector.get_sequence_names() == ["ids"]
    assert not inspector.has_table("nothing")


def test_pandas_replaces_a_table_and_reads_it(engine):
    frame = pd.DataFrame({"id": [1, 2], "city": ["Oslo", None]})

    frame.to_sql("accounts", engine, if_exists="replace", index=False)

    # The dialect reflects every NUMBER as a decimal, which pandas turns into a float.
    pd.testing.assert_frame_equal(pd.read_sql_table("accounts", engine), frame, check_dtype=False)
