"""`varve verify`, for tests."""

import json
import os
import subprocess
from typing import Any

from varve._command import VARVE, VarveError

_PASSED = 0
_FAULT_FOUND = 1


def verify(pipeline: str | os.PathLike[str], *options: str) -> dict[str, Any]:
    """The verdict of `varve verify PIPELINE OPTIONS --format json`, whether it passed or not."""
    return _run(pipeline, options)[1]


def assert_verifies(pipeline: str | os.PathLike[str], *options: str) -> None:
    """Fails, with the smallest input that breaks the pipeline, unless it passes."""
    __tracebackhide__ = True
    status, verdict = _run(pipeline, options)
    if status != _PASSED:
        raise AssertionError(verdict["report"])


def _run(pipeline: str | os.PathLike[str], options: tuple[str, ...]) -> tuple[int, dict[str, Any]]:
    done = subprocess.run(
        [VARVE, "verify", "--format=json", *options, "--", os.fspath(pipeline)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if done.returncode not in (_PASSED, _FAULT_FOUND) or not done.stdout:
        raise VarveError(done.stderr.strip() or done.stdout.strip())
    return done.returncode, json.loads(done.stdout)
