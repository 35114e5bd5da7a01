from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from .setup import Setup

def enumerate_tally(
    setup: Setup,
    ranges: list[tuple[NDArray[np.uint64], NDArray[np.float64]]],
    tick: Callable[[int], object],
    tally: NDArray[np.float64],
) -> None: ...
def enumerate_paths(
    setup: Setup,
    ranges: list[tuple[NDArray[np.uint64], NDArray[np.float64]]],
    tick: Callable[[int], object],
    cards: NDArray[np.uint64],
    ranks: NDArray[np.int16],
    chances: NDArray[np.float64],
    weights: NDArray[np.float64],
) -> int: ...
