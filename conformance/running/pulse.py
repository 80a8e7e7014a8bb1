"""A few numbers in shared memory, by which a watchdog follows a worker."""

import mmap
from pathlib import Path

TICK, CASE, STEP, ELEMENTS, PATIENT, LATE = range(6)
"""The worker counts its moves, and says where it is and whether the case may be a warm-up. The watchdog sets LATE."""
CELLS = 6
OUTSIDE = -1
"""The step while no backend call runs."""


def map_pulse(path: Path) -> mmap.mmap:
    with path.open("r+b") as file:
        return mmap.mmap(file.fileno(), 0)
