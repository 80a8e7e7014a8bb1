"""Taking over a folder for a record and its reports, so that nothing in it is lost."""

import contextlib
import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from .escaping import printable
from .store import RECORD_NAME, OutputError, RecordError, check_writable, read_run, write_atomically

EARLIER, REPRODUCERS = "earlier", "repro"
"""Folders inside it."""
RUN_FILES = (RECORD_NAME, "report.html", "junit.xml", "summary.md")

_PAGE = rb"(?s)<!doctype html>.*opconform</title>"
_BEGINNINGS = {
    RECORD_NAME: rb'(?s)\W*\{(?=.*"format")(?=.*"complete")(?=.*"(seed|results)")',
    "report.html": _PAGE,
    "compare.html": _PAGE,
    "junit.xml": rb'(?s).*<testsuites name="opconform"',
    "summary.md": rb"## opconform\s",
    "compare.md": rb"## opconform compare",
    "manifest.json": rb'\{\s*"format": \d+,\s*"seed": -?\d+,\s*"(operators|signatures)"',
}
_REPRODUCER = re.compile(rb'"""Fails for as long as (\w+)/([\w-]+) does')


def check_ours(folder: Path, names: Iterable[str]) -> None:
    """Raises OutputError unless the folder can be written, and each of these files is absent or of our making."""
    check_writable(folder)
    for path in (folder / name for name in names):
        if (head := _head(path)) and not re.match(_BEGINNINGS[path.name], head) and not _is_record(path):
            cause = f"{path} was not written by opconform, and would be replaced"
            raise OutputError(printable(f"{cause}. Move it away, or choose another --out."))


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Raises OutputError while another run writes to the folder."""
    import filelock

    check_writable(folder)
    try:
        held = filelock.FileLock(folder / ".opconform.lock").acquire(timeout=0)
    except filelock.Timeout:
        raise OutputError(printable(f"another run is writing to {folder}. Choose another --out.")) from None
    with held:
        yield


def set_record_aside(folder: Path) -> None:
    """Copy the folder's record into `earlier`, under its start time, unless it holds no result."""
    path, stamp = folder / RECORD_NAME, "unreadable"
    if not _head(path):
        return
    with contextlib.suppress(RecordError):
        if not (run := read_run(path)).results:
            return
        stamp = re.sub(r"\D", "", run.started)[:14] or "undated"
    data = path.read_bytes()
    write_atomically(folder / EARLIER / f"{stamp}-{hashlib.sha256(data).hexdigest()[:6]}.json", data)


def remove_reproducers(folder: Path) -> None:
    """Those that are still named for the failure in their first line, with their data."""
    for script in list((folder / REPRODUCERS).glob("*/*.py")):
        title = _REPRODUCER.match(_head(script))
        if title and re.fullmatch(rf"{title[1].decode()}-{title[2].decode()}(-\d+)?", script.stem):
            script.unlink()
            script.with_suffix(".npz").unlink(missing_ok=True)
            with contextlib.suppress(OSError):
                script.parent.rmdir()


def _head(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(1000)


def _is_record(path: Path) -> bool:
    """One that another program has laid out anew."""
    with contextlib.suppress(RecordError):
        return path.name == RECORD_NAME and bool(read_run(path))
    return False
