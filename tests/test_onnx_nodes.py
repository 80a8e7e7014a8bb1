"""The specs and the backends against ONNX's own single-node tests."""

import re
import warnings

import numpy as np
import onnx
import pytest
from onnx.backend.test.case.node import collect_testcases

from opconform.backends import load
from opconform.conformance.case.case import MAX_ELEMENTS, each
from opconform.conformance.oracle.oracle import Oracle
from opconform.spec.catalogue import Catalogue
from opconform.spec.compiler import as_attribute
from opconform.spec.dtypes import DTYPES, dtype_of
from opconform.spec.expressions import OPERATORS

CATALOGUE = Catalogue()
ORACLE = Oracle(CATALOGUE)
with warnings.catch_warnings(action="ignore"):
    CASES = [
        case
        for case in collect_testcases()
        if len(case.model.graph.node) == 1
        and "_expanded" not in case.name
        and case.model.graph.node[0].op_type in CATALOGUE
    ]

OTHER_MEANING = {
    "test_gemm_linear_(vector|rank|empty)|test_gemm_high_rank": "Gemm of operands that are not matrices",
    "test_mod_float.*fmod_0": "float Mod with fmod=0",
    "test_scatter.*_mean": "mean reduction",
    "test_split_equal_parts.*opset13": "Split with neither sizes nor num_outputs",
}
"""Cases of other opsets that use what opset 23 lacks."""
TORCH_FAULTS = {
    "test_logsoftmax_small_log_probability": "torch.log_softmax rounds a result within an epsilon of zero to zero",
    "test_reduce_log_sum_exp_float16_large_sum": "torch.logsumexp keeps its sum in float16",
}


def as_array(value):
    return onnx.numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else np.asarray(value)


def unpack(case):
    """The spec, inputs, attributes and outputs; or a skip that says why the case does not apply."""
    node = case.model.graph.node[0]
    spec, opset = CATALOGUE[node.op_type], case.model.opset_import[0].version
    inputs, outputs = ([as_array(value) for value in values] for values in case.data_sets[0])
    attrs = {attribute.name: onnx.helper.get_attribute_value(attribute) for attribute in node.attribute}
    attrs = {name: value.decode() if isinstance(value, bytes) else value for name, value in attrs.items()}
    if foreign := {str(array.dtype) for array in (*inputs, *outputs) if array.dtype.name not in DTYPES}:
        pytest.skip(f"uses the dtype {', '.join(sorted(foreign))}")
    if unknown := attrs.keys() - spec.fields.attrs.keys():
        pytest.skip(f"uses opset {opset}'s attribute {', '.join(sorted(unknown))}")
    for pattern, reason in OTHER_MEANING.items():
        if re.match(pattern, case.name) and opset != 23:
            pytest.skip(f"uses opset {opset}'s {reason}")
    given = iter(inputs)
    inputs = [next(given) if name else None for name in node.input]
    inputs = [inputs] if spec.inputs[0].variadic else inputs + [None] * (len(spec.inputs) - len(inputs))
    for item, value in zip(spec.inputs, inputs, strict=True):
        if opset > 23 and (later := {dtype_of(array).name for array in each(value)} - set(item.dtypes)):
            pytest.skip(f"uses opset {opset}'s {later.pop()} for {item.name}")
    return spec, inputs, attrs, outputs


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_spec_calls_it_valid_and_predicts_its_outputs(case):
    spec, inputs, attrs, outputs = unpack(case)
    env = {OPERATORS: ORACLE.operate} | dict(zip((item.name for item in spec.inputs), inputs, strict=True))
    env |= {attr.name: as_attribute(attrs.get(attr.name, attr.default), attr.type) for attr in spec.attrs}
    with np.errstate(all="ignore"):
        assert ORACLE.classify(spec, env, altered=False) is None
        predicted = [
            e.array
            for outcome in ORACLE.predict(spec, env, ORACLE.outline(spec, env, MAX_ELEMENTS))
            for e in outcome.expected
        ]
    assert [(a.dtype, a.shape) for a in predicted[: len(outputs)]] == [(a.dtype, a.shape) for a in outputs]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
@pytest.mark.parametrize("name", ["numpy", "torch"])
def test_the_backend_passes(name, case, request):
    spec, inputs, attrs, outputs = unpack(case)
    for start, reason in TORCH_FAULTS.items():
        if name == "torch" and case.name.startswith(start):
            request.applymarker(pytest.mark.xfail(reason=reason, raises=AssertionError, strict=False))
    backend, args = load(name), []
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
    assert len(handles) >= len(outputs)
    for handle, want in zip(handles, outputs, strict=False):
        got = backend.to_numpy(handle)
        assert (got.dtype, got.shape) == (want.dtype, want.shape)
        if dtype_of(want).is_float:
            rtol = max(case.rtol, 2**-6) if dtype_of(want).name == "bfloat16" else case.rtol  # As ONNX's runner does.
            np.testing.assert_allclose(got.astype(float), want.astype(float), rtol, case.atol)
        else:
            np.testing.assert_array_equal(got, want)
