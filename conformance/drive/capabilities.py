"""What a backend has and declares, checked once as it is loaded."""

import ast
import difflib
import inspect
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ...backends import BackendUnavailableError
from ...spec.catalogue import key_of
from ...spec.dtypes import DTYPES, USUAL_DTYPES
from ...spec.errors import suggest
from ...spec.opsets import OPSETS
from ..case.case import Limits
from .driver import ERROR_CLASSES, Driver
from .float_mode import as_backend

_MEMBERS = ("from_numpy", "to_numpy", "view", "storage", "versions", "compile")


@dataclass(frozen=True)
class Capabilities:
    device: str
    versions: dict[str, str]
    limits: Limits
    methods: dict[str, str]
    """The name of its method for each operator that it has, by the operator's key."""
    strays: list[str]
    """Its public methods that match no operator, and so may be misspelt."""
    stubs: set[str]
    """The keys of the operators whose method only raises NotImplementedError."""
    has_view: bool
    has_storage: bool
    signatures: int | None = None
    """Its own budget, for a run that names none."""

    def method(self, op: str) -> str | None:
        return self.methods.get(key_of(op))


def capabilities_of(driver: Driver, operators: Iterable[str]) -> Capabilities:
    """`operators` are in snake case. BackendUnavailableError if the backend breaks the protocol."""
    backend, public = driver.backend, dict[str, list[str]]()
    _check_members(backend)
    for name in dir(backend):
        if not name.startswith("_"):
            public.setdefault(key_of(name), []).append(name)
    found = {key_of(op): _method(backend, op, public.pop(key_of(op), [])) for op in operators}
    methods = {key: name for key, name in found.items() if name}
    others = [name for names in public.values() for name in names if name not in _MEMBERS]
    try:
        versions = {str(key): str(value) for key, value in as_backend(getattr(backend, "versions", dict)).items()}
    except Exception as error:
        raise BackendUnavailableError(f"`versions()` must return a mapping: {error!r}") from error
    compiles = callable(getattr(backend, "compile", None)) and "compile" not in methods.values()
    return Capabilities(
        device=versions.pop("device", ""),
        versions=versions,
        limits=Limits(
            dtypes=_dtypes(backend, "dtypes", USUAL_DTYPES),
            flushed=_dtypes(backend, "flushes_subnormals", ()),
            views=driver.has_view,
            inplace=bool(getattr(backend, "inplace", True)),
            threads=bool(getattr(backend, "threadsafe", True)),
            validates=bool(getattr(backend, "validates", True)),
            opset=getattr(backend, "opset", None),
            compiles=compiles,
            static_only=compiles and bool(getattr(backend, "static_only", False)),
        ),
        methods=methods,
        strays=[name for name in others if inspect.isroutine(getattr(type(backend), name, None))],
        stubs={key for key, name in methods.items() if _is_stub(getattr(backend, name))},
        has_view=driver.has_view,
        has_storage=driver.has_storage,
        signatures=getattr(backend, "signatures", None),
    )


def _check_members(backend: Any) -> None:
    for name in ("from_numpy", "to_numpy"):
        if not callable(getattr(backend, name, None)):
            hint = "".join(
                f" Is `{close}` misspelt?" for close in difflib.get_close_matches(name, dir(backend), 1, 0.8)
            )
            raise BackendUnavailableError(f"it has no `{name}` method.{hint}")
    if type(slack := getattr(backend, "reads_ahead", 0)) is not int or not 0 <= slack <= 4096:
        raise BackendUnavailableError("`reads_ahead` must be a number of bytes, up to 4096")
    if (opset := getattr(backend, "opset", None)) is not None and (type(opset) is not int or opset not in OPSETS):
        raise BackendUnavailableError(f"`opset` must be a whole number from {OPSETS[0]} to {OPSETS[-1]}")
    if (budget := getattr(backend, "signatures", None)) is not None and (type(budget) is not int or budget < 1):
        raise BackendUnavailableError("`signatures` must be a positive whole number")
    for own, meant in dict(getattr(backend, "errors", {})).items():
        if not isinstance(own, type) or meant not in list(ERROR_CLASSES):
            raise BackendUnavailableError("`errors` must map classes to ValueError, IndexError or NotImplementedError")


def _method(backend: Any, op: str, listed: list[str]) -> str | None:
    """A method that only `__getattr__` gives must be spelt plainly."""
    names = [name for name in listed if callable(getattr(backend, name, None))]
    if len(names) > 1:
        raise BackendUnavailableError(f"{' and '.join(names)} both match one operator; keep one")
    if not names and hasattr(type(backend), "__getattr__"):
        names = [name for name in (op, f"{op}_", key_of(op)) if callable(getattr(backend, name, None))]
    return names[0] if names else None


def _dtypes(backend: Any, member: str, default: Iterable[str]) -> frozenset[str]:
    declared = getattr(backend, member, None)
    if isinstance(declared, bool):
        raise BackendUnavailableError(f"`{member}` must list names of dtypes")
    names = default if declared is None else [declared] if isinstance(declared, str) else list(map(str, declared))
    for name in names:
        if name not in DTYPES:
            raise BackendUnavailableError(f"`{member}` names the dtype {name!r}. {suggest(name, DTYPES)}")
    return frozenset(names)


def _is_stub(method: Any) -> bool:
    """Whether its body, a docstring aside, is `raise NotImplementedError`."""
    if getattr(getattr(method, "__code__", None), "co_names", ()) != ("NotImplementedError",):
        return False
    try:
        (function,) = ast.parse(textwrap.dedent(inspect.getsource(method))).body
    except (OSError, SyntaxError, ValueError):
        return False
    statements = [each for each in getattr(function, "body", ()) if not isinstance(each, ast.Expr)]
    return [type(each) for each in statements] == [ast.Raise]
