"""All but the sweep on the built-in backends, and on CuPy's kernels through the CPU stand-in; then torch's sweep."""

from pathlib import Path

import pytest

from opconform import suite

STAND_IN = f"{Path(__file__).parent / 'cupy_stand_in.py'}:StandIn"

TestTheReference = suite("numpy", strict=True, sweep=False, cases=30)
TestTheOthers = suite("torch", STAND_IN, strict=True, sweep=False, cases=30)
del TestTheOthers.test_given  # Hypothesis' cases come from the same generator, and the slow tests have them.
TestTheSweep = pytest.mark.slow(suite("torch", strict=True, cases=0))
