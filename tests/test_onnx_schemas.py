"""Each ONNX operator's spec against `onnx.defs`, at opset 23."""

import re
import statistics
from pathlib import Path

import onnx
import pytest
from onnx.defs import OpSchema

from opconform.spec.catalogue import Catalogue
from opconform.spec.dtypes import DTYPES
from opconform.spec.templates import BUILT_IN

SPECS = [spec for spec in Catalogue().select() if spec.fields.source == "ONNX"]
RENAMED = {"float": "float32", "double": "float64"}


def formal(parameters):
    option = OpSchema.FormalParameterOption
    return [(p.name, p.option == option.Optional, p.option == option.Variadic) for p in parameters]


def allowed(parameter):
    names = {text.removeprefix("tensor(").removesuffix(")") for text in parameter.types}
    return {RENAMED.get(name, name) for name in names} & set(DTYPES)


def default(attribute):
    if not attribute.default_value.type:
        return None
    value = onnx.helper.get_attribute_value(attribute.default_value)
    return value.decode() if isinstance(value, bytes) else value


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.op)
def test_the_spec_has_onnx_s_interface(spec):
    schema = onnx.defs.get_schema(spec.op, 23)
    assert [(item.name, item.optional, item.variadic) for item in spec.inputs] == formal(schema.inputs)
    outputs = [(output.name, output.optional or bool(output.when), output.variadic) for output in spec.outputs]
    assert outputs == formal(schema.outputs)
    assert [set(item.dtypes) for item in spec.inputs] == [allowed(parameter) for parameter in schema.inputs]
    assert {attr.name: (attr.type, attr.required, attr.default) for attr in spec.attrs} == {
        name: (attribute.type.name.lower(), attribute.required, default(attribute))
        for name, attribute in schema.attributes.items()
    }


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.op)
def test_a_rejection_is_onnx_s_only_where_its_text_names_an_error(spec):
    schema = onnx.defs.get_schema(spec.op, 23)
    text = " ".join([schema.doc, *(item.description for item in (*schema.inputs, *schema.attributes.values()))])
    named = bool(re.search(r"\b(is an error|an error is|is invalid)\b", " ".join(text.split())))
    assert sum(not spec.ours(clause.slug, []) for clause in spec.errors) == named


def test_the_catalogue_is_whole_and_its_specs_are_short():
    paths = [path for path in Path(BUILT_IN).glob("*/*.yaml") if not path.name.startswith("_")]
    assert (len(SPECS), len(paths)) == (100, 122)
    assert statistics.median(len(path.read_text().splitlines()) for path in paths) <= 25
