"""The one name that a backend goes by in records and baselines, however it was spelt."""

import fnmatch
import inspect
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...backends.names import file_of, is_built_in, plain_name, with_file


@dataclass(frozen=True)
class Named:
    name: str
    """A file is named by its path from `root`."""
    typed: str
    address: str
    """What loads it, from any folder."""
    root: Path
    factory: Callable[[], Any] | None = None
    """Makes it, where another process could not load it."""

    def is_named_by(self, spelling: str, folder: Path | None = None) -> bool:
        """Whether a name in a file means this backend. Its path starts from the root, or else from `folder`."""
        for start in filter(None, (self.root, folder)):
            if file := file_of(spelling, start):
                return _name(spelling, file, self.root) == self.name
        return plain_name(spelling) == self.name or spelling == self.typed

    def matches(self, pattern: str, folder: Path | None = None) -> bool:
        glob = pattern.removeprefix("./")
        is_glob = any(sign in glob for sign in "*?[")
        spellings = (self.name, self.typed) if is_glob else ()
        return self.is_named_by(pattern, folder) or any(fnmatch.fnmatchcase(name, glob) for name in spellings)


def named(backend: Any, root: Path) -> Named:
    """Of a name as typed in the working folder, a class or an instance."""
    if isinstance(backend, Named):
        return backend
    if isinstance(backend, str):
        file = file_of(backend, Path.cwd())
        address = with_file(backend, str(file)) if file and ".py:" in backend else backend
        return Named(_name(backend, file, root), backend, address, root)
    if not isinstance(backend, type):
        name = type(backend).__name__
        return Named(name, name, name, root, lambda: backend)
    if "<" in backend.__qualname__ or backend.__module__ == "__main__":
        return Named(backend.__name__, backend.__name__, backend.__name__, root, backend)
    file, dotted = Path(inspect.getfile(backend)).resolve(), f"{backend.__module__}:{backend.__qualname__}"
    by_file = f"{os.path.relpath(file)}:{backend.__qualname__}"
    in_package = (file.parent / "__init__.py").exists()
    return Named(_name(dotted, file, root), by_file, dotted if in_package else f"{file}:{backend.__qualname__}", root)


def _name(spelling: str, file: Path | None, root: Path) -> str:
    if file is None or is_built_in(spelling):
        return plain_name(spelling)
    return with_file(spelling, Path(os.path.relpath(file, root.resolve())).as_posix())
