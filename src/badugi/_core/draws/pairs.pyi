from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

def count_pairs(
    first: tuple[NDArray[Any], ...], second: tuple[NDArray[Any], ...], tick: Callable[[int], object]
) -> NDArray[np.float64]: ...
