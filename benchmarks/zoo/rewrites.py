"""Backends that rewrite a graph before they run it: twenty wrong ones, and two that are right.

Each wrong one is right on any graph of one node. Its `witness` has a `graph`, and the `inputs` on which it differs from
`Faithful` by the second call at the latest.
"""

import rewrites_algebra
import rewrites_fusions
import rewrites_layout
import rewrites_sharing
from rewrites_graph import Faithful
from rewrites_sound import Optimising

__all__ = ["REWRITES", "Faithful", "Optimising"]

REWRITES: dict[str, type] = {
    name: backend
    for module in (rewrites_algebra, rewrites_fusions, rewrites_layout, rewrites_sharing)
    for name, backend in vars(module).items()
    if isinstance(backend, type) and "witness" in vars(backend)
}
globals().update(REWRITES)  # For `--backend benchmarks/zoo/rewrites.py:NAME`.
