"""Says where in a tensor the wrong elements lie. Reproducers carry a copy."""

import numpy as np

from ...spec.dtypes import Array
from ..case.layouts import Geometry


def pattern_text(wrong: Array) -> str:
    """Such as `only row 63` or `columns from 1,024 on`; empty if they lie anywhere."""
    parts = []
    for axis, extent in enumerate(wrong.shape):
        hit = np.flatnonzero(wrong.any(tuple(other for other in range(wrong.ndim) if other != axis)))
        one, many = {1: ("column", "columns"), 2: ("row", "rows")}.get(wrong.ndim - axis, ("index", "indices"))
        if wrong.ndim == 1:
            one, many = "element", "elements"
        if len(hit) < extent and (text := _indices_text(hit, extent, one, many)):
            parts.append(text + (f" of axis {axis}" if wrong.ndim - axis > 2 else ""))
    return ", ".join(parts)


def _indices_text(hit: Array, extent: int, one: str, many: str) -> str:
    first, last, steps = int(hit[0]), int(hit[-1]), set(np.diff(hit).tolist())
    if first == last:
        return f"only {one} {first:,}"
    if len(steps) == 1 and steps != {1} and len(hit) > 3:
        return f"only {many} {first:,}, {int(hit[1]):,}, ..., {last:,}"
    if len(hit) <= 3 and steps != {1}:
        return f"only {many} {', '.join(f'{index:,}' for index in hit.tolist())}"
    if steps != {1} and last - first >= extent - max(extent // 8, 2):
        return ""
    return f"{many} from {first:,} on" if last == extent - 1 else f"{many} {first:,} to {last:,}"


def place_text(offset: int, shape: tuple[int, ...], geometry: Geometry) -> str:
    """Where an element of a view's buffer lies, as seen from the view."""
    if 0 in shape:
        return f"{offset - geometry.offset:+,} elements from the start of the empty view"
    places = geometry.offset + np.tensordot(geometry.strides, np.indices(shape), 1).ravel()
    nearest = int(np.argmin(np.where(places <= offset, offset - places, places - offset + geometry.size)))
    index, gap = [int(i) for i in np.unravel_index(nearest, shape)], offset - int(places[nearest])
    if gap == 0:
        return f"its element {index}"
    return f"{abs(gap):,} element{'' if abs(gap) == 1 else 's'} {'past' if gap > 0 else 'before'} its element {index}"
