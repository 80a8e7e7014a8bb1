"""Exported cases in the folder layout of ONNX's own tests. docs/export.md says what that cannot carry."""

import contextlib
import json
from collections import Counter
from pathlib import Path

from ...backends.adapters.onnx_models import PRODUCER, passes_the_checker, serialised_call
from ...reports.store import OutputError
from ...spec.model import Spec
from ..case.case import Case, each
from ..oracle.tolerances import NoToleranceError, Tolerance, tolerance_of

_FILES = ("test_data_set_*/input_*.pb", "test_data_set_*/output_*.pb", "data.json", "model.onnx")


class OnnxWriter:
    """One operator's cases. Those with the same model and tolerance are the data sets of one folder."""

    def __init__(self, spec: Spec, folder: Path) -> None:
        self._spec, self._folder = spec, folder
        self._folders: dict[tuple[bytes, Tolerance], Path] = {}
        self._data_sets = Counter[Path]()

    def obstacle(self, case: Case) -> str | None:
        if len(case.steps) > 1:
            return "sequences of calls"
        try:
            _tolerance(case)
        except NoToleranceError as error:
            return str(error)
        return None if passes_the_checker(_serialised(case)[0]) else "calls whose model ONNX's checker refuses"

    def add(self, index: int, case: Case) -> None:
        (model, inputs, outputs), tolerance = _serialised(case), _tolerance(case)
        name = f"test_{self._spec.method.strip('_')}_{index}"
        folder = self._folders.setdefault((model, tolerance), self._folder / name)
        if not self._data_sets[folder]:
            if (folder / "model.onnx").exists():
                raise OutputError(f"{folder} was not written by opconform. Move it away, or choose another --out.")
            folder.mkdir(parents=True, exist_ok=True)
            (folder / "model.onnx").write_bytes(model)
            (folder / "data.json").write_text(json.dumps(tolerance._asdict()))
        (data_set := folder / f"test_data_set_{self._data_sets[folder]}").mkdir(exist_ok=True)
        self._data_sets[folder] += 1
        for kind, tensors in (("input", inputs), ("output", outputs)):
            for number, tensor in enumerate(tensors):
                (data_set / f"{kind}_{number}.pb").write_bytes(tensor)

    def close(self) -> int:
        return self._data_sets.total()


def _serialised(case: Case) -> tuple[bytes, list[bytes], list[bytes]]:
    spec, (step,) = case.spec, case.steps
    arrays = [array for item in spec.inputs for array in each(step.env[item.name]) or [None]]
    results = {
        spec.outputs.index(prediction.output) + place: expected.array
        for prediction in step.predictions
        for place, expected in enumerate(prediction.expected)
    }
    return serialised_call(spec.op, case.opset, arrays, step.attrs, results)


def _tolerance(case: Case) -> Tolerance:
    return tolerance_of([expected for prediction in case.steps[0].predictions for expected in prediction.expected])


def remove_earlier_export(folder: Path) -> None:
    """A runner takes every folder that it finds, so none of another export may stay. Nothing else is removed."""
    for model in list(folder.glob("test_*/model.onnx")):
        with model.open("rb") as file:
            is_ours = PRODUCER.encode() in file.read(32)
        if is_ours and not model.parent.is_symlink():
            for path in [path for pattern in _FILES for path in model.parent.glob(pattern)]:
                path.unlink()
            for emptied in [*model.parent.glob("test_data_set_*"), model.parent]:
                with contextlib.suppress(OSError):
                    emptied.rmdir()
