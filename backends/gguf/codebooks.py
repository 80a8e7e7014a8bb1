"""The tables of the IQ formats, from codebooks.txt."""

from functools import cache
from pathlib import Path

import numpy as np

from ..rules import Host


@cache
def codebook(name: str) -> Host:
    """A row of int32 values for each index."""
    text = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
    values, rows = text.partition(f"\n[{name}]")[2].partition("\n[")[0].split("\n", 1)
    digits = np.array([list(map(int, row)) for row in rows.split()])
    table: Host = np.array(list(map(int, values.split())), np.int32)[digits]
    return table
