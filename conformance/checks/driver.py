"""A backend as the checks see it: its methods by operator, and what its optional members declare."""

import difflib
import dis
import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from ...backends import BackendUnavailableError
from ...spec import dtypes
from ...spec.catalogue import key_of
from ...spec.errors import suggest
from ...spec.model import Spec
from ..cases.case import Limits
from .float_mode import as_backend
from .portable import error_class

_MEMBERS = ("from_numpy", "to_numpy", "view", "storage", "versions")
_MAX_ERRORS = 256


class Driver:
    def __init__(self, backend: Any) -> None:
        self.backend = backend
        self._names: dict[str, list[str]] = {}
        for name in dir(backend):
            if not name.startswith("_"):
                self._names.setdefault(key_of(name), []).append(name)
        for name in _MEMBERS[:2]:
            if not callable(getattr(backend, name, None)):
                close = difflib.get_close_matches(name, dir(backend), 1, 0.8)
                raise BackendUnavailableError(
                    f"it has no `{name}` method." + "".join(f" Is `{c}` misspelt?" for c in close)
                )
        for own, meant in dict(getattr(backend, "errors", {})).items():
            if not isinstance(own, type) or meant not in (ValueError, IndexError, NotImplementedError):
                raise BackendUnavailableError(
                    "`errors` must map classes to ValueError, IndexError or NotImplementedError"
                )
        self.from_numpy: Callable[[Any], Any] = partial(as_backend, backend.from_numpy)
        self.to_numpy: Callable[[Any], Any] = partial(as_backend, backend.to_numpy)
        view, storage = getattr(backend, "view", None), getattr(backend, "storage", None)
        self.view: Callable[..., Any] | None = view and partial(as_backend, view)
        self.storage: Callable[[Any], Any] | None = storage and partial(as_backend, storage)
        self._methods: dict[Spec, tuple[Callable[..., Any], bool]] = {}
        self._errors: dict[tuple[type, str], str | None] = {}

    def limits(self) -> Limits:
        return Limits(
            dtypes=self._dtypes("dtypes", dtypes.ALL),
            flushed=self._dtypes("flushes_subnormals", ()),
            inplace=bool(getattr(self.backend, "inplace", True)),
            threads=bool(getattr(self.backend, "threadsafe", True)),
            validates=bool(getattr(self.backend, "validates", True)),
        )

    def method_name(self, name: str) -> str | None:
        """The method that matches a name in snake case. One that only `__getattr__` gives must be spelt plainly."""
        key = key_of(name)
        names = [found for found in self._names.get(key, []) if callable(getattr(self.backend, found, None))]
        if len(names) > 1:
            raise BackendUnavailableError(f"{' and '.join(names)} both match one operator; keep one")
        if not names and hasattr(type(self.backend), "__getattr__"):
            names = [found for found in (name, f"{name}_", key) if callable(getattr(self.backend, found, None))]
        return names[0] if names else None

    def strays(self, is_operator: Callable[[str], bool]) -> list[str]:
        """Public methods that match no operator, and so may be misspelt."""
        names = [name for key, names in self._names.items() if not is_operator(key) for name in names]
        return [
            name
            for name in names
            if name not in _MEMBERS and inspect.isroutine(getattr(type(self.backend), name, None))
        ]

    def method(self, spec: Spec) -> tuple[Callable[..., Any], bool]:
        """The operator's method, and whether it takes `out`."""
        if spec not in self._methods:
            method = getattr(self.backend, self.method_name(spec.method) or spec.method)
            self._methods[spec] = (method, not spec.inplace or signature_fault(method, (), {"out": None}, True) is None)
        return self._methods[spec]

    def error_class(self, error: BaseException) -> str | None:
        """As `portable.error_class`, which costs as much as a small call does, so recent answers are kept."""
        key = type(error), str(error)
        if key not in self._errors:
            if len(self._errors) == _MAX_ERRORS:
                self._errors.clear()
            self._errors[key] = error_class(self.backend, error)
        return self._errors[key]

    def _dtypes(self, member: str, default: tuple[str, ...]) -> frozenset[str]:
        declared = getattr(self.backend, member, None)
        if isinstance(declared, bool):
            raise BackendUnavailableError(f"`{member}` must list names of dtypes")
        names = default if declared is None else [declared] if isinstance(declared, str) else list(map(str, declared))
        for name in names:
            if name not in dtypes.ALL:
                raise BackendUnavailableError(f"`{member}` names the dtype {name!r}. {suggest(name, dtypes.ALL)}")
        return frozenset(names)


def is_stub(method: Any) -> bool:
    """Whether a method can do nothing but raise NotImplementedError."""
    code = getattr(method, "__code__", None)
    if code is None or code.co_names != ("NotImplementedError",):
        return False
    return not any(instruction.opname.startswith("RETURN") for instruction in dis.get_instructions(code))


def signature_fault(method: Any, args: Any, kwargs: dict[str, Any], some: bool = False) -> str | None:
    """Why the method's signature does not fit the call; None if it fits or cannot be read."""
    try:
        signature = inspect.signature(method)
    except (TypeError, ValueError):
        return None
    try:
        (signature.bind_partial if some else signature.bind)(*args, **kwargs)
    except TypeError as error:
        return str(error)
    return None
