"""What import-linter cannot see."""

import re
from pathlib import Path

from opconform.backends.arrays.base import FLOATS
from opconform.spec.catalogue import Catalogue
from opconform.spec.dtypes import DTYPES

ROOT = Path(__file__).parent.parent


def test_conformance_names_no_operator():
    specs = Catalogue().select()
    compound = [spec for spec in specs if "_" in spec.method.strip("_")]
    quoted = [f"[\"']{spec.op}[\"']" for spec in specs]
    pattern = re.compile("|".join([*quoted, *(rf"\b({spec.op}|{spec.method})\b" for spec in compound)]))
    named = [(path.name, pattern.search(path.read_text())) for path in (ROOT / "conformance").rglob("*.py")]
    assert len(named) > 30
    assert [(name, match[0]) for name, match in named if match] == []


def test_the_kernels_know_each_float():
    assert {dtype.numpy for dtype in DTYPES.values() if dtype.is_float} == FLOATS
