"""An export is read here as a backend with no Python would read it: by docs/export.md alone."""

import json

import ml_dtypes  # noqa: F401  It gives NumPy the name bfloat16.
import numpy as np

from opconform.backends import load


def test_exported_cases_hold_all_that_is_needed_to_judge_a_backend(project):
    ops = {"Exp": "exp", "DepthSplit": "depth_split", "DepthConcat": "depth_concat"}
    assert project.opconform("export", "--op", "Exp", "--op", "DepthSplit", "--cases", "20")[0] == 0
    assert project.opconform("export", "--op", "Exp", "--op", "DepthSplit", "--cases", "20")[0] == 0  # Over the first.
    folder, backend = project.path / "opconform-cases", load("numpy")
    errors = bounded = 0
    for operator in json.loads((folder / "manifest.json").read_text())["operators"]:
        blob = (folder / f"{operator['op']}.bin").read_bytes()
        lines = (folder / f"{operator['op']}.jsonl").read_text().splitlines()
        assert len(lines) == operator["cases"] > 300

        def read(tensor, blob=blob):
            count = int(np.prod(tensor["shape"]))
            return np.frombuffer(blob, tensor["dtype"], count, tensor["offset"]).reshape(tensor["shape"]).copy()

        for case in map(json.loads, lines):
            live = {n: read(t) if t["host"] else backend.from_numpy(read(t)) for n, t in case["tensors"].items()}
            for call in case["calls"]:
                args = [
                    [live[n] for n in names] if isinstance(names, list) else live[names] for names in call["inputs"]
                ]
                kwargs = call["attrs"] | ({"out": live[call["out"]]} if call["out"] else {})
                try:
                    with np.errstate(all="ignore"):
                        returned = getattr(backend, ops[call["op"]])(*args, **kwargs)
                except ValueError:
                    errors += 1
                    assert call["error"]["raises"] == "InvalidArgument"
                    continue
                parts = returned if len(call["outputs"]) > 1 else [returned]
                for wanted, part in zip(call["outputs"], parts, strict=True):
                    for output, handle in (
                        zip(wanted, part, strict=True) if isinstance(wanted, list) else [(wanted, part)]
                    ):
                        live[output["name"]] = handle
                        got, want = handle if output["host"] else backend.to_numpy(handle), read(output["value"])
                        assert (got.dtype, got.shape) == (want.dtype, want.shape)
                        with np.errstate(all="ignore"):
                            right = (got == want) | ((got != got) & (want != want))
                            if "bound" in output:
                                bounded += 1
                                right |= abs(got.astype(float) - read(output["oracle"])) <= read(output["bound"])
                        assert right.all()
    assert errors > 100
    assert bounded > 100
