"""Runs an export with ONNX's own loader and runner: `python tests/onnx_runner.py FOLDER MODULE`."""

import importlib
import sys
import types
from collections import Counter
from pathlib import Path

from onnx.backend.test.loader import load_model_tests
from onnx.backend.test.runner import Runner
from onnx.reference import ReferenceEvaluator


class Reference:
    """ONNX's evaluator, with the interface of a backend."""

    @staticmethod
    def prepare(model, device):
        evaluator = ReferenceEvaluator(model)
        feeds = lambda inputs: dict(zip(evaluator.input_names, inputs, strict=True))  # noqa: E731
        return types.SimpleNamespace(run=lambda inputs: evaluator.run(None, feeds(inputs)))


class FolderRunner(Runner):
    """It takes the tests of one folder, in place of ONNX's own, and calls each at once."""

    def __init__(self, backend, folder):
        self.backend, self.errors, self._test_kwargs = backend, {}, {}
        for case in sorted(load_model_tests(str(folder.parent), folder.name), key=lambda case: case.name):
            self._add_model_test(case, "Node")

    def _add_test(self, category, name, test, report_item):
        try:
            self.errors[name] = test(None, "CPU")
        except Exception as error:
            self.errors[name] = error


if __name__ == "__main__":
    backend = importlib.import_module(sys.argv[2]) if sys.argv[2:] else Reference
    errors = FolderRunner(backend, Path(sys.argv[1]).absolute()).errors
    for name, error in errors.items():
        if error:
            print(name, type(error).__name__, " ".join(str(error).split())[:300])
    print(Counter(type(error).__name__ if error else "passed" for error in errors.values()))
