"""Finds out whether a reference rounds to float32 on the way, as NumPy code with `.astype(np.float32)` does."""

from typing import Any

import numpy as np

from ...backends.adapters.functions import Mode, Pair
from ...spec.dtypes import Array, dtype_of

_STEP = 1e-6
"""Relative. It is several units in the last place of float32, and too little for a smooth function to bend."""
_FOURTH_DIFFERENCE = (1, -4, 6, -4, 1)
_RELATIVE, _ABSOLUTE = 1e-10, 1e-13
"""Far above the rounding of float64, and far below that of float32."""
_SHARE = 0.05
"""Of the elements of a result. Fewer may have met a kink or a jump."""


@np.errstate(all="ignore")
def narrows(pair: Pair, arrays: list[Array], attrs: dict[str, Any]) -> bool:
    """Along a short line through the float64 inputs, all that the results' fourth difference shows is rounding."""
    random = np.random.default_rng(0)
    steps = [_STEP * random.uniform(-1, 1, array.shape) for array in arrays]
    runs = []
    for count in range(len(_FOURTH_DIFFERENCE)):
        line = zip(arrays, steps, strict=True)
        moved = [array * (1 + count * step) if array.dtype == np.float64 else array for array, step in line]
        try:
            results, after = pair.run_reference(moved, attrs, Mode(widened=True))
        except Exception:  # The run itself reports a reference that fails.
            return False
        runs.append([pair.to_numpy(each) for each in (*results, *(after[place] for place in pair.written))])
    return any(map(_is_rough, zip(*runs, strict=False)))


def _is_rough(results: tuple[Array, ...]) -> bool:
    if not (dtype_of(results[0]).is_float and results[0].size) or len({each.shape for each in results}) > 1:
        return False
    stacked = np.stack(results, -1).astype(np.float64)
    size = np.abs(stacked).max(initial=0, where=np.isfinite(stacked))
    return bool(np.mean(np.abs(stacked @ _FOURTH_DIFFERENCE) > _RELATIVE * size + _ABSOLUTE) > _SHARE)
