"""Calls the built jar from PySpark, in local mode."""

import importlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

import pytest
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.functions import col, lit

CHANGES = """
    SELECT * FROM VALUES (1, 'gold', 30, 'U'), (1, 'basic', 10, 'U'), (1, 'basic', 20, 'U'),
      (2, NULL, 20, 'D'), (2, 'free', 10, 'U') AS t (id, plan, at, op)
"""


@pytest.fixture(scope="module")
def spark() -> Iterator[SparkSession]:
    (jar,) = (Path(__file__).parents[3] / "target").glob("varve-spark-*[0-9].jar")
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    settings = {
        "spark.master": "local[1]",
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.sql.shuffle.partitions": "2",
        "spark.jars": str(jar),
        "spark.submit.pyFiles": str(jar),
    }
    with SparkSession.builder.config(map=settings).getOrCreate() as session:
        yield session


@pytest.fixture
def varve(spark: SparkSession) -> ModuleType:
    """The module can be found only once the session has the jar."""
    return importlib.import_module("varve_spark")


def rows(frame: DataFrame) -> set[tuple[object, ...]]:
    return {tuple(row) for row in frame.collect()}


def test_changes_become_versions(spark: SparkSession, varve: ModuleType) -> None:
    rules = varve.HistoryRules.keys("id").sequenceBy("at").deleteWhen(col("op") == "D")
    rules = rules.columns("plan")

    assert rows(rules.applyChanges(spark.sql(CHANGES))) == {
        (1, "basic", 10, 30),
        (1, "gold", 30, None),
        (2, "free", 10, 20),
    }
    assert rows(rules.latest(spark.sql(CHANGES))) == {(1, "gold")}


def test_a_key_that_a_snapshot_lacks_ends(spark: SparkSession, varve: ModuleType) -> None:
    rules = varve.HistoryRules.keys("id").sequenceBy("at").columnsExcept("at", "op")
    snapshots = spark.sql(CHANGES).where("id = 2 AND op = 'U'")
    times = spark.sql("VALUES (10), (15)")

    assert rows(rules.applySnapshots(snapshots, times)) == {(2, "free", 10, 15)}


def test_a_check_finds_a_gap(spark: SparkSession, varve: ModuleType) -> None:
    history = spark.sql("VALUES (1, 10, 20), (1, 25, 99) AS t (id, starts, ends)")
    check = varve.HistoryCheck.keys("id").period("starts", "ends").openEnd(lit(99))

    assert rows(check.run(history)) == set()
    assert rows(check.gapsNotAllowed().run(history).select("problem")) == {("GAP",)}
