from typing import Any

import numpy as np
from numpy.typing import NDArray

def play_round(
    table: Any,
    action: int,
    ranges: NDArray[np.float32],
    stakes: NDArray[np.float64],
    taking: NDArray[np.float32],
    held: NDArray[np.float32],
    staked: NDArray[np.float64],
) -> float: ...
