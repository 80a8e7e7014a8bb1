"""The backends, and the specs' own clauses and models, against results recorded from Caffe2 and TensorFlow."""

import json
from pathlib import Path

import numpy as np
import pytest

from opconform.backends import load
from opconform.conformance.oracle.oracle import Oracle
from opconform.spec.catalogue import Catalogue

HERE = Path(__file__).parent
RECORDS = [
    pytest.param(json.loads(line), id=f"{path.stem}-{number}")
    for path in sorted((HERE / "vectors").glob("*.jsonl"))
    for number, line in enumerate(path.read_text().splitlines(), 1)
]
CATALOGUE = Catalogue()
CLASSES = {"InvalidArgument": ValueError, "OutOfRange": IndexError}


def array(tensor):
    return np.array(tensor["data"], tensor["dtype"]).reshape(tensor["shape"])


def assert_same(arrays, tensors):
    assert len(arrays) == len(tensors)
    for got, want in zip(arrays, tensors, strict=True):
        np.testing.assert_array_equal(np.asarray(got), array(want), strict=True)


def inputs_of(spec, record):
    arrays = [array(tensor) for tensor in record["inputs"]]
    return [arrays] if spec.inputs[0].variadic else arrays


class OnBackend:
    def __init__(self, name):
        self.backend, self.state = load(name), None

    def start(self, spec, value):
        self.state = self.backend.from_numpy(value)
        if spec.subject.handle:
            self.state = self.backend.create_variable(self.state)

    def present(self, spec):
        return self.backend.to_numpy(self.backend.read_variable(self.state) if spec.subject.handle else self.state)

    def call(self, spec, inputs, attrs):
        backend, args = self.backend, [self.state] * (inputs is None and bool(spec.inputs))
        for item, value in zip(spec.inputs, inputs or (), strict=False):
            upload = (lambda a: a) if item.host else backend.from_numpy
            args.append([upload(a) for a in value] if item.variadic else upload(value))
        returned = getattr(backend, spec.method)(
            *args, **attrs, **({"out": args[0]} if spec.inplace and spec.subject else {})
        )
        if spec.outputs[0].handle:
            self.state = returned
            return []
        parts = zip(spec.outputs, returned if len(spec.outputs) > 1 else [returned], strict=True)
        return [h if o.host else backend.to_numpy(h) for o, part in parts for h in (part if o.variadic else [part])]


class OnSpecs:
    def start(self, spec, value):
        self.state = value

    def present(self, spec):
        return self.state

    def call(self, spec, inputs, attrs):
        oracle = Oracle(CATALOGUE)
        values = inputs if inputs is not None else [self.state] if spec.inputs else []
        env = dict(zip((item.name for item in spec.inputs), values, strict=True))
        env |= {attr.name: attrs.get(attr.name, attr.default) for attr in spec.attrs}
        if clause := oracle.classify(spec, env, altered=False):
            raise CLASSES[clause.raises](clause.slug)
        outcomes = oracle.predict(spec, env, oracle.outline(spec, env, 1 << 20))
        if spec.subject and spec.subject.update:
            self.state = np.asarray(spec.subject.update.evaluate(env), self.state.dtype)
        if spec.outputs[0].handle:
            self.state = outcomes[0].expected[0].array
            return []
        return [expected.array for outcome in outcomes for expected in outcome.expected]


@pytest.mark.parametrize("record", RECORDS)
@pytest.mark.parametrize(
    "subject", ["specs", "numpy", "torch", f"{HERE / 'cupy_stand_in.py'}:StandIn"], ids=lambda s: s[-7:]
)
def test_agrees_with_the_original_kernels(subject, record):
    runner = OnSpecs() if subject == "specs" else OnBackend(subject)
    steps = record.get("steps", [record])
    if "initial" in record:
        runner.start(CATALOGUE[steps[0]["op"]], array(record["initial"]))
    for step in steps:
        spec = CATALOGUE[step["op"]]
        inputs = inputs_of(spec, step) if "inputs" in step else None
        if "error" in step:
            with pytest.raises(CLASSES[step["error"]]):
                runner.call(spec, inputs, step["attrs"])
        else:
            outputs = runner.call(spec, inputs, step["attrs"])
            ignored = spec.op == "ResetCounter" and not step["outputs"]
            assert_same([] if ignored else outputs, step["outputs"])
        if "after" in step:
            assert_same([runner.present(spec)], [step["after"]])


def test_every_record_is_read():
    assert len(RECORDS) == 165
