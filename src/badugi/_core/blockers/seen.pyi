from typing import Any

import numpy as np
from numpy.typing import NDArray

def shares_left(
    masks: NDArray[np.uint64],
    classes: NDArray[np.uint16],
    seen: int,
    own: NDArray[np.uint64],
    before: NDArray[np.float32],
    shares: NDArray[np.float32],
) -> None: ...
def weigh_draws(
    ways: Any,
    counts: NDArray[np.float32],
    shares: NDArray[np.float32],
    subset_of_keep: NDArray[np.uint8],
    chances: NDArray[np.float32],
) -> None: ...
def deal(
    ways: Any,
    chances: NDArray[np.float32],
    keeps: NDArray[np.int16],
    cards: NDArray[np.uint8],
    held: NDArray[np.float32],
    kept: NDArray[np.float32],
    drawn: NDArray[np.float32],
) -> None: ...
