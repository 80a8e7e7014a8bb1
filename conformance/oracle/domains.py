"""What a spec says of one input's values: `within`, `distinct` and `skip`."""

import numpy as np

from ...spec.dtypes import Array
from ...spec.expressions import Env, NoCaseError
from ...spec.functions import distinct
from ...spec.model import Input
from ..case.case import each


def check_values(item: Input, env: Env) -> None:
    """NoCaseError if the input has a value that it may not have."""
    assert item.within is not None
    low, high = item.within.evaluate(env)
    for array in each(env[item.name]):
        kept: Array = array.ravel() if item.skip is None else array[array != item.skip]
        if not np.all((kept >= low) & (kept <= high)) or (item.distinct and not distinct(kept)):
            raise NoCaseError(f"`{item.name}` has a value that the spec rules out")
