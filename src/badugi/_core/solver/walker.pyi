from enum import IntEnum
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

class Outcome(IntEnum):
    FOUND = 0
    AT_A_CUT = 1
    BAD_HAND = 2
    BAD_LINE = 3

@final
class Walker:
    def __init__(
        self, tree: Any, weights: NDArray[Any], first: int, marks: NDArray[np.void]
    ) -> None: ...
    @property
    def nbytes(self) -> int: ...
    def walk(
        self, observations: NDArray[np.uint8], rows: NDArray[np.intp], turns: NDArray[np.void]
    ) -> None: ...

def choose(
    turns: NDArray[np.void],
    randoms: NDArray[np.float64],
    discards: NDArray[np.uint8],
    legal: NDArray[np.uint8],
    actions: NDArray[np.int64],
) -> int: ...
