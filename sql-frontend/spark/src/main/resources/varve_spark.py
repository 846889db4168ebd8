"""Varve's histories for PySpark. Each method is that of the Java class of the same name."""

from __future__ import annotations

from os import PathLike
from typing import Any

from pyspark import SparkContext
from pyspark.sql import Column, DataFrame, SparkSession


def _java() -> Any:
    return SparkContext._jvm.dev.varve.spark


def _strings(names: tuple[str, ...]) -> Any:
    array = SparkContext._gateway.new_array(SparkContext._jvm.java.lang.String, len(names))
    for place, name in enumerate(names):
        array[place] = name
    return array


def _frames(*frames: DataFrame | None) -> list[Any]:
    return [frame._jdf for frame in frames if frame is not None]


class HistoryRules:
    """How rows become a history. Start with HistoryRules.keys."""

    def __init__(self, rules: Any) -> None:
        self._rules = rules

    @staticmethod
    def keys(*columns: str) -> HistoryRules:
        return HistoryRules(_java().HistoryRules.keys(_strings(columns)))

    def sequenceBy(self, time: str, *tie_breaks: str) -> HistoryRules:
        return HistoryRules(self._rules.sequenceBy(time, _strings(tie_breaks)))

    def deleteWhen(self, condition: Column) -> HistoryRules:
        return HistoryRules(self._rules.deleteWhen(condition._jc))

    def columns(self, *names: str) -> HistoryRules:
        return HistoryRules(self._rules.columns(_strings(names)))

    def columnsExcept(self, *names: str) -> HistoryRules:
        return HistoryRules(self._rules.columnsExcept(_strings(names)))

    def track(self, *names: str) -> HistoryRules:
        return HistoryRules(self._rules.track(_strings(names)))

    def trackExcept(self, *names: str) -> HistoryRules:
        return HistoryRules(self._rules.trackExcept(_strings(names)))

    def keepRepeats(self) -> HistoryRules:
        return HistoryRules(self._rules.keepRepeats())

    def ignoreNullUpdates(self) -> HistoryRules:
        return HistoryRules(self._rules.ignoreNullUpdates())

    def ignoreNullUpdatesOn(self, *names: str) -> HistoryRules:
        return HistoryRules(self._rules.ignoreNullUpdatesOn(_strings(names)))

    def ignoreNullUpdatesExcept(self, *names: str) -> HistoryRules:
        return HistoryRules(self._rules.ignoreNullUpdatesExcept(_strings(names)))

    def applyChanges(self, changes: DataFrame) -> DataFrame:
        return DataFrame(self._rules.applyChanges(changes._jdf), changes.sparkSession)

    def latest(self, changes: DataFrame) -> DataFrame:
        return DataFrame(self._rules.latest(changes._jdf), changes.sparkSession)

    def applySnapshots(self, rows: DataFrame, times: DataFrame | None = None) -> DataFrame:
        return DataFrame(self._rules.applySnapshots(*_frames(rows, times)), rows.sparkSession)


class HistoryTable:
    """A history in a Delta Lake table. Start with HistoryTable.named or HistoryTable.at."""

    def __init__(self, spark: SparkSession, table: Any) -> None:
        self._spark = spark
        self._table = table

    @staticmethod
    def named(spark: SparkSession, name: str, rules: HistoryRules) -> HistoryTable:
        table = _java().HistoryTable.named(spark._jsparkSession, name, rules._rules)
        return HistoryTable(spark, table)

    @staticmethod
    def at(spark: SparkSession, folder: str | PathLike[str], rules: HistoryRules) -> HistoryTable:
        table = _java().HistoryTable.at(spark._jsparkSession, str(folder), rules._rules)
        return HistoryTable(spark, table)

    def applyChanges(self, changes: DataFrame) -> None:
        self._table.applyChanges(changes._jdf)

    def applySnapshots(self, rows: DataFrame, times: DataFrame | None = None) -> None:
        self._table.applySnapshots(*_frames(rows, times))

    def versions(self) -> DataFrame:
        return DataFrame(self._table.versions(), self._spark)

    def latest(self) -> DataFrame:
        return DataFrame(self._table.latest(), self._spark)


class HistoryCheck:
    """Finds the faults in a type 2 dimension. Start with HistoryCheck.keys."""

    def __init__(self, check: Any) -> None:
        self._check = check

    @staticmethod
    def keys(*columns: str) -> HistoryCheck:
        return HistoryCheck(_java().HistoryCheck.keys(_strings(columns)))

    def period(self, start: str, end: str) -> HistoryCheck:
        return HistoryCheck(self._check.period(start, end))

    def openEnd(self, value: Column) -> HistoryCheck:
        return HistoryCheck(self._check.openEnd(value._jc))

    def gapsNotAllowed(self) -> HistoryCheck:
        return HistoryCheck(self._check.gapsNotAllowed())

    def run(self, history: DataFrame) -> DataFrame:
        return DataFrame(self._check.run(history._jdf), history.sparkSession)
