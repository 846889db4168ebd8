from pathlib import Path

import pytest

import varve

PIPELINES = Path(__file__).parent.parent / "pipelines"


def test_fixed_merge_survives_what_the_verifier_tries():
    varve.assert_verifies(PIPELINES / "customers_fixed.yml", "--seed=1")


def test_usual_merge_breaks_on_a_late_row():
    with pytest.raises(AssertionError, match="late"):
        varve.assert_verifies(PIPELINES / "customers.yml", "--seed=1")
