"""What import-linter cannot see."""

import builtins
import re
import symtable
from pathlib import Path

from opconform.backends.arrays.base import FLOATS
from opconform.conformance.interfaces.portable import portable_source
from opconform.conformance.judge.bench import Bench
from opconform.spec.catalogue import Catalogue
from opconform.spec.dtypes import DTYPES

ROOT = Path(__file__).parent.parent


def test_conformance_names_no_operator():
    specs = Catalogue().select()
    compound = [spec for spec in specs if "_" in spec.method.strip("_")]
    quoted = "|".join(spec.op for spec in specs)
    bare = "|".join(f"{spec.op}|{spec.method}" for spec in compound)
    pattern = re.compile(rf"[\"']({quoted})[\"']|\b({bare})\b")
    named = [(path.name, pattern.search(path.read_text())) for path in (ROOT / "conformance").rglob("*.py")]
    assert len(named) > 30
    assert [(name, match[0]) for name, match in named if match] == []


def test_the_kernels_know_each_float():
    assert {dtype.numpy for dtype in DTYPES.values() if dtype.is_float and dtype.numpy.itemsize > 1} == FLOATS


def test_what_a_reproducer_can_copy_names_nothing_that_it_lacks():
    script = "def main(): Driver, Bench, Geometry, Expected, Call, Returned, " + ", ".join(
        f"Bench.{name}" for name in vars(Bench) if not name.startswith("_")
    )
    source = "\n".join(["from __future__ import annotations", *portable_source(script)])
    scopes = [symtable.symtable(source, "reproducer", "exec")]
    defined = {name.get_name() for name in scopes[0].get_symbols() if name.is_assigned() or name.is_imported()}
    for scope in scopes:
        scopes += scope.get_children()
    used = {name.get_name() for scope in scopes for name in scope.get_symbols() if name.is_global()}
    assert used - {*defined, *vars(builtins)} == set()
