"""The whole suite on the built-in backends, and on CuPy's kernels through the CPU stand-in."""

from pathlib import Path

from opconform.conformance import suite

TestBuiltIn = suite("numpy", "torch", strict=True)
TestCupyKernels = suite(f"{Path(__file__).parent / 'cupy_stand_in.py'}:StandIn", strict=True, sweep=False, cases=400)
