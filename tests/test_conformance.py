"""All but the sweep on the built-in backends, and on CuPy's kernels through the CPU stand-in; then torch's sweep."""

from pathlib import Path

import pytest

from opconform import suite

STAND_IN = f"{Path(__file__).parent / 'cupy_stand_in.py'}:StandIn"

TestWithoutTheSweep = suite("numpy", "torch", STAND_IN, strict=True, sweep=False, cases=200)
TestTheSweep = pytest.mark.slow(suite("torch", strict=True, cases=0))
