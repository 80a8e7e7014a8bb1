"""Each ONNX operator's spec against `onnx.defs`, at each opset."""

import re
import statistics
from pathlib import Path

import onnx
import pytest
from onnx.defs import OpSchema

from opconform.spec.catalogue import Catalogue
from opconform.spec.dtypes import TYPE_NAMES
from opconform.spec.opsets import OPSETS
from opconform.spec.templates import BUILT_IN

CATALOGUE = Catalogue()
SPECS = [spec for spec in CATALOGUE.select() if spec.fields.source == "ONNX"]
NAMES = {f"tensor({onnx.TensorProto.DataType.Name(code).lower()})": name for code, name in TYPE_NAMES.items()}
NOT_COVERED = re.compile(r"^(String|Regex|Image|Sequence|Optional|Random)|Sequence$(?<!ReverseSequence)")
"""And these: control flow, random numbers and the deprecated."""
ALSO_NOT_COVERED = {"If", "Loop", "Scan", "Bernoulli", "Multinomial", "Scatter", "Upsample"}
OF_STRINGS = {"value_string", "value_strings", "sparse_value", "pool_strings"}
"""Attributes that hold text or a sparse tensor."""


def formal(parameters):
    option = OpSchema.FormalParameterOption
    return [(p.name, p.option == option.Optional, p.option == option.Variadic) for p in parameters]


def allowed(parameter):
    return {NAMES[text] for text in parameter.types if text in NAMES}


def default(attribute):
    if not attribute.default_value.type:
        return None
    value = onnx.helper.get_attribute_value(attribute.default_value)
    if isinstance(value, list):
        return [item.decode() if isinstance(item, bytes) else item for item in value]
    return value.decode() if isinstance(value, bytes) else value


def interface_of_onnx(op, opset):
    schema = onnx.defs.get_schema(op, opset)
    attrs = {name: (each.type.name.lower(), each.required, default(each)) for name, each in schema.attributes.items()}
    found = {
        "inputs": formal(schema.inputs),
        "dtypes": [allowed(parameter) for parameter in schema.inputs],
        "outputs": formal(schema.outputs),
        "attrs": {name: attr for name, attr in attrs.items() if name not in OF_STRINGS},
    }
    if op == "Split" and opset < 18:  # It stands for the number of the node's outputs.
        found["attrs"]["num_outputs"] = ("int", False, None)
    if op == "BatchNormalization" and opset < 14:  # It has the later names, and no training.
        found["inputs"][3:], found["outputs"][1:] = formal(onnx.defs.get_schema(op, 14).inputs)[3:], []
    return found


def interface(spec):
    return {
        "inputs": [(item.name, item.optional, item.variadic) for item in spec.inputs],
        "dtypes": [set(item.dtypes) for item in spec.inputs],
        "outputs": [(each.name, each.optional or bool(each.when), each.variadic) for each in spec.outputs],
        "attrs": {a.name: (a.type, a.required, a.default) for a in spec.attrs if a.name in spec.fields.attrs},
    }


@pytest.mark.parametrize("op", [spec.op for spec in SPECS])
def test_the_spec_has_onnx_s_interface_at_each_opset(op):
    opsets = [opset for opset in OPSETS if onnx.defs.has(op, opset)]
    assert CATALOGUE[op].fields.since == opsets[0]
    for opset in opsets:
        assert interface(CATALOGUE.at(opset)[op]) == interface_of_onnx(op, opset), f"at opset {opset}"


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.op)
def test_a_rejection_is_onnx_s_only_where_its_text_names_an_error(spec):
    schema = onnx.defs.get_schema(spec.op, spec.opset)
    text = " ".join([schema.doc or "", *(item.description for item in (*schema.inputs, *schema.attributes.values()))])
    named = re.findall(r"\b(is an error|an error is|is invalid)\b", " ".join(text.split()))
    theirs = sum(not spec.ours(clause.slug, []) for clause in spec.errors)
    assert bool(named) <= theirs <= len(named)


def test_the_catalogue_has_every_tensor_operator():
    names = {schema.name for schema in onnx.defs.get_all_schemas() if not schema.domain} - ALSO_NOT_COVERED
    assert {spec.op for spec in SPECS} == {name for name in names if not NOT_COVERED.search(name)}


def test_the_specs_are_short():
    paths = [path for path in Path(BUILT_IN).glob("*/*.yaml") if not path.name.startswith("_")]
    assert statistics.median(len(path.read_text().splitlines()) for path in paths) <= 30
