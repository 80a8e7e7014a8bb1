"""The whole suite on torch, and all but the sweep on numpy and on CuPy's kernels through the CPU stand-in.

numpy gives the reference for each case that torch meets. `nox -s "conformance(numpy)"` sweeps it too.
"""

from pathlib import Path

from opconform import suite

TestTorch = suite("torch", strict=True)
TestArrays = suite(
    "numpy", f"{Path(__file__).parent / 'cupy_stand_in.py'}:StandIn", strict=True, sweep=False, cases=200
)
