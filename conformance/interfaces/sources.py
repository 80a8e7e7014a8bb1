"""Reads records for merging and comparing."""

from pathlib import Path

from ...backends.names import plain_name
from ...reports.matrix import RunSource


def read_source(path: Path) -> RunSource:
    """With each backend under its plain name, unless the record has it under two."""
    source = RunSource.read(path)
    names = {name: plain_name(name) for name in source.backends()}
    if len(set(names.values())) == len(names):
        for info in source.run.backends:
            info.name = names[info.name]
        for result in source.run.results:
            result.backend = names[result.backend]
        for entry in source.run.stale:
            entry.backend = entry.backend and plain_name(entry.backend)
    return source
