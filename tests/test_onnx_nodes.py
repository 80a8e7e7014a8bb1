"""The specs and the backends against ONNX's own node tests, each at its own opset.

`python tests/test_onnx_nodes.py` says how many apply, and why the rest do not.
"""

import re
import warnings
from collections import Counter
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx.backend.test.case.node import collect_testcases

from opconform.backends import load
from opconform.backends.adapters.onnx_reading import attributes_of, implied_attributes
from opconform.conformance.case.case import MAX_ELEMENTS, each
from opconform.conformance.oracle.oracle import Oracle
from opconform.spec.catalogue import Catalogue
from opconform.spec.compiler import as_attribute
from opconform.spec.dtypes import DTYPES, USUAL_DTYPES, dtype_of
from opconform.spec.expressions import OPERATORS
from opconform.spec.opsets import OPSETS

ORACLE = Oracle(Catalogue())

OUTSIDE_THE_SPEC = {
    "test_training_dropout(?!_zero_ratio)": "its result is random",
}
"""By the start of their names."""
TORCH_FAULTS = {
    "test_attention_4d_causal_fp16": "the fused kernel rounds its weights, and the test allows one ULP in all",
    "test_attention_4d_fp16": "the fused kernel rounds its weights, and the test allows one ULP in all",
    "test_geglu": "on some processors torch's gelu of -4 is 0.16% off, which the test's 0.1% does not allow",
    "test_logsoftmax_small_log_probability": "torch.log_softmax rounds a result within an epsilon of zero to zero",
    "test_sce_small_loss": "torch.log_softmax rounds a result within an epsilon of zero to zero",
    "test_reduce_log_sum_exp_float16_large_sum": "torch.logsumexp keeps its sum in float16",
}
NOISY_ZEROS = {"test_dft_inverse": 1e-6, "test_dft_inverse_opset19": 1e-6}
"""Absolute tolerances for tests whose expected values, made in float32, are further from 0 than the test allows."""


def as_array(value):
    return onnx.numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else np.asarray(value)


def opset_of(case):
    return next((each.version for each in case.model.opset_import if not each.domain), 0)


def why_not(case):
    """The reason that a test does not apply; None if it does."""
    graph, opset = case.model.graph, opset_of(case)
    node = graph.node[0]
    if "_expanded" in case.name or len(graph.node) > 1:
        return "it is a graph of several nodes, most often the expansion of another test"
    if node.domain:
        return "its operator is of another domain"
    if node.op_type not in ORACLE.catalogue:
        return "its operator is of strings, images, sequences, optionals, control flow or chance, or is deprecated"
    if not all(value.type.HasField("tensor_type") for value in (*graph.input, *graph.output)):
        return "it passes a sequence or an optional"
    if any(as_array(value).dtype.name not in DTYPES for values in case.data_sets[0] for value in values):
        return "it passes strings"
    if onnx.defs.get_schema(node.op_type, max(opset, OPSETS[0])).since_version > opset:
        return "it is of a version older than opset 13's"
    return next((why for pattern, why in OUTSIDE_THE_SPEC.items() if re.match(pattern, case.name)), None)


with warnings.catch_warnings(action="ignore"):
    EVERY_CASE = collect_testcases()
CASES = [pytest.param(c, id=f"{c.model.graph.node[0].op_type}-{c.name}") for c in EVERY_CASE if not why_not(c)]


def unpack(case):
    """The oracle, the spec, the inputs, the attributes, and the outputs by their places."""
    node, opset = case.model.graph.node[0], max(opset_of(case), OPSETS[0])
    oracle = ORACLE.at(opset)
    spec = oracle.catalogue[node.op_type]
    given, wanted = (map(as_array, values) for values in case.data_sets[0])
    inputs = [next(given) if name else None for name in node.input]
    variadic = spec.inputs and spec.inputs[0].variadic
    inputs = [inputs] if variadic else inputs + [None] * (len(spec.inputs) - len(inputs))
    outputs = {place: next(wanted) for place, name in enumerate(node.output) if name}
    return oracle, spec, inputs, attributes_of(node, Path()) | implied_attributes(node, opset), outputs


@pytest.mark.parametrize("case", CASES)
def test_the_spec_calls_it_valid_and_predicts_its_outputs(case):
    oracle, spec, inputs, attrs, outputs = unpack(case)
    env = {OPERATORS: oracle.operators(spec)} | dict(zip((item.name for item in spec.inputs), inputs, strict=True))
    if spec.chooses_outputs:
        attrs["outputs"] = [spec.outputs[place].name for place in outputs]
    assert attrs.keys() <= {attr.name for attr in spec.attrs}
    env |= {attr.name: as_attribute(attrs.get(attr.name, attr.default), attr.type) for attr in spec.attrs}
    with np.errstate(all="ignore"):
        assert oracle.classify(spec, env, altered=False) is None
        predictions = oracle.predict(spec, env, oracle.outline(spec, env, MAX_ELEMENTS))
    predicted = [expected.array for prediction in predictions for expected in prediction.expected]
    for got, want in zip(predicted[: len(outputs)], outputs.values(), strict=True):
        assert_close(got, want, case)


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("name", ["numpy", "torch"])
def test_the_backend_passes(name, case, request):
    oracle, spec, inputs, attrs, outputs = unpack(case)
    for start, reason in TORCH_FAULTS.items():
        if name == "torch" and case.name.startswith(start):
            request.applymarker(pytest.mark.xfail(reason=reason, raises=AssertionError, strict=False))
    backend, args = load(name), []
    backend.opset = oracle.catalogue.opset
    used = {dtype_of(array).name for value in (*inputs, *outputs.values()) for array in each(value)}
    if name == "torch" and (lacked := used - set(getattr(backend, "dtypes", USUAL_DTYPES))):
        pytest.skip(f"torch lacks {lacked.pop()}")
    for item, value in zip(spec.inputs, inputs, strict=True):
        handles = [array if item.host else backend.from_numpy(array.copy()) for array in each(value)]
        args.append(handles if item.variadic else next(iter(handles), None))
    try:
        with np.errstate(all="ignore"):
            returned = getattr(backend, spec.method)(*args, **attrs)
    except NotImplementedError as error:
        assert name == "torch"
        pytest.skip(f"torch lacks it: {error}")
    handles = returned if isinstance(returned, tuple | list) else [returned]
    for place, want in outputs.items():
        is_host = not spec.outputs[0].variadic and spec.outputs[place].host
        assert_close(np.asarray(handles[place]) if is_host else backend.to_numpy(handles[place]), want, case)


def assert_close(got, want, case):
    assert (got.dtype, got.shape) == (want.dtype, want.shape)
    if dtype_of(want).is_float:
        rtol = max(case.rtol, 2**-6) if dtype_of(want).name == "bfloat16" else case.rtol  # As ONNX's runner does.
        np.testing.assert_allclose(got.astype(float), want.astype(float), rtol, NOISY_ZEROS.get(case.name, case.atol))
    else:
        assert got.tolist() == want.tolist()


if __name__ == "__main__":
    for reason, count in Counter(map(why_not, EVERY_CASE)).most_common():
        print(f"{count:5,} of {len(EVERY_CASE):,} {f'do not apply: {reason}' if reason else 'apply'}")
