"""A case as plain data: the form in which run records, baselines and exports hold it."""

from typing import TypeAlias

from msgspec import Struct


class FrozenTensor(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A tensor's value, in row-major order, in one of `data`, `packed` and `cycle`."""

    dtype: str
    shape: list[int]
    data: list[bool | int | float | str] | None = None
    """The elements. NaN and the infinities are the strings `nan`, `inf` and `-inf`; a NaN whose sign or payload is
    not the usual one has its bits, as in `nan(0xffc00001)`."""
    packed: str | None = None
    """The little-endian elements, compressed with zlib, in base64."""
    layout: str = "contiguous"
    cycle: tuple[int, int] | None = None
    """The elements count from the first number to the second, over and over."""
    at: list[int] | None = None
    """With `cycle`, the places at which the items of `data` stand instead."""


Attribute: TypeAlias = int | float | str | list[int | float | str] | FrozenTensor


class FrozenCall(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One call. Its operands are names of the case's tensors or of earlier calls' outputs."""

    op: str
    inputs: list[str | list[str] | None] = []
    attrs: dict[str, Attribute] = {}
    out: str | None = None
    outputs: list[str] = []
    law: str | None = None
    """The law of the previous call's operator that this call checks."""
    thread: int | None = None
    """Neighbouring calls that have a thread run concurrently, each thread's in order."""
    constants: list[str] = []
    """The operands that a backend with `compile` gets as constants."""
    static: bool = False
    """Whether such a backend compiles it for its very extents."""


class FrozenCase(Struct, omit_defaults=True, forbid_unknown_fields=True):
    calls: list[FrozenCall]
    tensors: dict[str, FrozenTensor] = {}
    dirty: bool = False
    """Whether to fill and free memory of each output's size before its call."""
    kept: list[str] = []
    """Of a graph: the results that are among its outputs although a later call takes them."""
