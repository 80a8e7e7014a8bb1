"""Each built-in operator's other versions pass their core on numpy and torch."""

import pytest

from opconform import run
from opconform.reports.verdict import closing_line, exit_code, new_failures
from opconform.spec.catalogue import Catalogue
from opconform.spec.opsets import OPSETS, version_at
from opconform.spec.templates import BUILT_IN, Merged, read

CATALOGUE = Catalogue()
PATHS = {path.stem: path for path in BUILT_IN.glob("*/[!_]*.yaml")}


def digest(op, opset):
    return CATALOGUE.at(opset)[op].digest


def fields_but_dtypes(op, opset):
    """As they are written, since to compile every operator at every opset takes longer than to run them."""
    return {key: value for key, value in Merged(read(PATHS[op]), opset).data.items() if key not in ("lacks", "dtypes")}


def starting_at(opset, version):
    """The operators of which a version other than the default starts at this opset."""
    for op, path in PATHS.items():
        since = read(path).data.get("since", OPSETS[0])
        others = {version_at(None, since), *([opset - 1] if opset > since else [])}
        if opset >= since and all(version(op, opset) != version(op, other) for other in others):
            yield op


def quick(opset):
    """The attention family's specs take seconds to compile."""
    return [op for op in starting_at(opset, fields_but_dtypes) if PATHS[op].parent.name != "attention"]


def check(ops, opset):
    if ops:
        record = run("numpy", "torch", ops=ops, opset=opset, strict=True, sweep=False, cases=0, jobs=0)
        assert [failure.id for result in record.results for failure in new_failures(result)] == []
        assert exit_code(record) == 0, closing_line(record)


@pytest.mark.parametrize("opset", OPSETS)
def test_each_version_that_differs_in_more_than_dtypes_passes_its_core(opset):
    check(quick(opset), opset)


@pytest.mark.slow
@pytest.mark.parametrize("opset", OPSETS)
def test_each_other_version_passes_its_core(opset):
    check(sorted({*starting_at(opset, digest)} - {*quick(opset)}), opset)
