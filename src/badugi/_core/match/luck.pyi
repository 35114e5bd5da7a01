import numpy as np
from numpy.typing import NDArray

STAGES: int
BANDS: int
CERTAIN: int

def measure(
    outlooks: NDArray[np.int16],
    decks: NDArray[np.uint8],
    discards: NDArray[np.int8],
    luck: NDArray[np.float32],
) -> None: ...
