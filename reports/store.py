"""Reads and writes run records."""

import codecs
import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from .escaping import map_strings, printable
from .record import FORMAT, Run

RECORD_NAME = "run.json"
MAX_RECORD_BYTES = 256 * 2**20
_MAX_SWEPT = 1 << 24


class RecordError(Exception):
    """A file is not a run record that this version can read."""


class OutputError(Exception):
    """A file or folder cannot be written."""


class _Header(msgspec.Struct):
    format: int


def record_path(path: Path | str) -> Path:
    """The record that `path` names: itself, or the one in it if it is a folder."""
    return Path(path, RECORD_NAME) if os.path.isdir(path) else Path(path)


def read_run(path: Path | str) -> Run:
    """Reads a record, or the one in a folder. An incomplete record is returned like any other."""
    file = record_path(path)
    try:
        with file.open("rb") as stream:
            return _decode(stream.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    except msgspec.ValidationError as error:
        cause = f"is not an opconform run record: {error}"
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        cause = f"is truncated or is not JSON: {error}"
    except RecordError as error:
        cause = str(error)
    raise RecordError(printable(f"{file} {cause}"))


def start_time(run: Run) -> datetime | None:
    """When the run started, in UTC; None if it is undated."""
    if not run.started:
        return None
    time = datetime.fromisoformat(run.started)
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


def _decode(data: bytes) -> Run:
    if len(data) > MAX_RECORD_BYTES:
        raise RecordError(f"is larger than the limit of {MAX_RECORD_BYTES // 2**20} MiB for a run record")
    data = data.removeprefix(codecs.BOM_UTF8)
    found = msgspec.json.decode(data, type=_Header).format
    if found > FORMAT:
        raise RecordError(f"has the newer format {found}; this version reads {FORMAT}. Upgrade opconform")
    if found < 1:
        raise RecordError(f"is not an opconform run record: there is no format {found}")
    run = msgspec.json.decode(data, type=Run)
    try:
        start_time(run)
    except (ValueError, OverflowError):
        raise RecordError(f"has a start time that is not ISO 8601: {run.started!r}") from None
    if contradiction := next(_contradictions(run), None):
        raise RecordError(f"contradicts itself: {contradiction}")
    return run


def _contradictions(run: Run) -> Iterator[str]:
    for name, count in Counter(backend.name for backend in run.backends).items():
        if count > 1:
            yield f"it describes the backend {name} {count} times"
    unavailable = {backend.name for backend in run.backends if backend.unavailable is not None}
    seen = set()
    for result in run.results:
        where = f"{result.op} on {result.backend}"
        if (result.backend, result.op) in seen:
            yield f"{where} has two results"
        seen.add((result.backend, result.op))
        if not all(0 <= n < 2**63 for n in (result.cases, result.unsupported)) or (result.worst_error or 0) < 0:
            yield f"{where} has a count or error that is negative or out of range"
        if result.failures and result.status in ("pass", "unavailable"):
            yield f"{where} has failures and the status {result.status}"
        for effort in filter(None, [result.effort, *(failure.found_with for failure in result.failures)]):
            if not 0 <= effort.swept <= _MAX_SWEPT or effort.random_cases < 0:
                yield f"{where} has a count that is negative or out of range"
        if any(f.evidence and not re.fullmatch("[0-9a-f]+", f.evidence.numbers) for f in result.failures):
            yield f"{where} has case numbers that are not hexadecimal"
        if result.status == "pass" and not result.cases:
            yield f"{where} passed with no cases"
        if result.cases and (result.status == "unavailable" or result.backend in unavailable):
            yield f"{where} is unavailable but ran cases"


def write_run(run: Run, folder: Path | str) -> None:
    try:
        data = msgspec.json.encode(run)
    except UnicodeEncodeError:  # A backend's message can hold a lone surrogate.
        plain = map_strings(lambda text: _utf8(text).decode(), msgspec.to_builtins(run))
        data = msgspec.json.encode(plain)
    write_atomically(Path(folder, RECORD_NAME), data + b"\n")


def write_atomically(path: Path | str, data: bytes | str) -> None:
    """Writes the whole file, creating its folder, or raises OutputError and leaves the old file as it was."""
    path = Path(path)
    temporary = path.parent / f".opconform-{os.urandom(8).hex()}.tmp"
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("xb") as stream:  # Unlike tempfile's, its permissions follow the umask.
                stream.write(_utf8(data) if isinstance(data, str) else data)
                stream.flush()
                os.fsync(stream.fileno())
            temporary.replace(path)
        except BaseException:
            with suppress(OSError):
                temporary.unlink()
            raise


def check_writable(folder: Path | str) -> None:
    """Creates the folder, and raises OutputError now if files cannot be written in it."""
    with _writing(Path(folder)):
        Path(folder).mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(bytes(4096))


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "a file is in the way of a folder" if isinstance(error, FileExistsError) else error.strerror
        raise OutputError(printable(f"cannot write {path}: {cause or error}")) from error


def _utf8(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
