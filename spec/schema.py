"""The fields of a spec file. docs/specs.md explains them."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

Formula: TypeAlias = str | int | float | bool | list[Any]
ErrorClass: TypeAlias = Literal["InvalidArgument", "OutOfRange", "any"]
AttributeType: TypeAlias = Literal["int", "float", "string", "ints", "floats", "strings", "tensor"]
Profile: TypeAlias = Literal["sparse", "odd", "odd-second", "cancelling", "offset"]


class _Fields(Struct, forbid_unknown_fields=True, kw_only=True):
    note: str = ""
    """A remark for readers."""


class InputFields(_Fields, kw_only=True):
    dtype: str | list[str] = "T"
    """T, `other.dtype`, or dtypes and groups of them."""
    shape: Formula | None = None
    """Draws the shape of a valid input, which is filled with test data."""
    values: Formula | None = None
    """Draws a valid input whole."""
    host: bool = False
    optional: bool = False
    variadic: bool = False
    handle: str | None = None
    """The kind of opaque state that it is, such as `counter`."""
    update: Formula | None = None
    """Its value after a valid call."""
    atomic: bool = True
    """False if concurrent calls on this state may interleave."""
    within: Formula | None = None
    """The least and the greatest value that an element may have."""
    distinct: bool = False
    """Whether no two of its elements may be equal."""
    skip: int | None = None
    """A value outside `within` that an index may have, any number of times."""
    layouts: list[str] | None = None
    """The only ones in which it may be passed."""
    draw_dtype: Formula | None = None
    """Draws its own dtype from `T`, where valid calls have only some of those that it lists."""


class AttributeFields(_Fields, kw_only=True):
    type: AttributeType
    draw: Formula
    default: int | float | str | list[int | float | str] | None = None
    required: bool = False


class OutputFields(_Fields, kw_only=True):
    dtype: str = "T"
    shape: Formula | None = None
    value: Formula | None = None
    """The result itself, in place of the reference's."""
    host: bool = False
    optional: bool = False
    variadic: bool = False
    handle: str | None = None
    view: bool = False
    """Whether it may share storage with an input."""
    accuracy: Formula | None = None
    """The bound on a float result's distance from the float64 oracle `r`; or `auto`, to derive one."""
    slack: Formula | None = None
    """The bound on a result's distance from the reference's own result `r`."""
    undefined: Formula | None = None
    """True for the elements that are not judged."""
    why_undefined: str = ""
    """Why some elements have no set of right answers even on plain data. Without it, `lint` refuses that."""
    between: Formula | None = None
    """The least and the greatest value that an `undefined` element may have."""
    also: Formula | None = None
    """A list of other results. An element may equal that of any of them, to within the same bound."""
    when: Formula | None = None
    """Only calls for which it holds have this output."""
    signed_zero: bool | None = None
    any_order: Formula | None = None
    """An axis along which the elements of an exact result may come in any order, or None."""
    writes: str | None = None
    """The input that holds it after the call. It is then not returned."""
    distinct: int | None = None
    """An axis along which no exact element may come twice, whichever `also` allows for each."""


class GrowthFields(_Fields, kw_only=True):
    when: Formula = True
    step: dict[str, Formula]
    """The inputs of a call that adds `count` rows."""


class InPlaceFields(_Fields, kw_only=True):
    allowed: str | None = None
    required: str | None = None
    when: Formula = True
    copies: bool = True
    """False if a contiguous target must keep its storage."""
    amortised: GrowthFields | None = None


class ErrorFields(_Fields, kw_only=True):
    when: Formula
    raises: ErrorClass = "any"
    state: Literal["unchanged", "unspecified"] = "unchanged"


class LawFields(_Fields, kw_only=True):
    holds: str
    when: Formula = True


class SpecFields(_Fields, kw_only=True):
    """An operator's spec."""

    op: str
    summary: str
    format: Literal[1] = 1
    source: str = ""
    family: str | None = None
    extends: str | None = None
    """A template and the names for its parameters, such as `unary(X, Y)`."""
    reference: str | None = None
    """`file.py:function`, relative to the spec, for an operator that the built-in reference lacks."""
    dtypes: str | list[str] = "any"
    """What T ranges over."""
    data: list[Profile] = []
    let: dict[str, Formula] = {}
    draw: dict[str, Formula] = {}
    inputs: dict[str, InputFields] = {}
    attrs: dict[str, AttributeFields] = {}
    outputs: dict[str, OutputFields] = {}
    inplace: InPlaceFields | None = None
    errors: dict[str, ErrorFields | str] = {}
    undefined: dict[str, Formula] = {}
    laws: dict[str, LawFields | str] = {}
    typical: dict[str, dict[str, Formula]] = {}
    """The calls that models make, each with its sizes and the draws that it replaces."""
    examples: list[dict[str, Any]] = []
    ours: dict[str, str | bool] = {}
    """What a failure says where the demand is not the source's: by check, by symptom, or for all `errors`."""
    choose_outputs: Formula | None = None
    """Draws the names of the outputs that a call asks for, or None for all."""
    combine: list[str] = []
    """Attributes and draws whose choices, and inputs whose dtypes, are tried in every combination."""
    since: int = 13
    """The first opset that has the operator."""
    lacks: list[str] = []
    """Dtypes and groups to take out of every list of dtypes."""
    opsets: dict[str, dict[str, Any]] = {}
    """The fields that differ `before N` or `from N`."""
