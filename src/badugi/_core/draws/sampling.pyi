import numpy as np
from numpy.typing import NDArray

from .setup import Counted, Setup

def sample_deals(
    setup: Setup,
    counted: Counted,
    picked: dict[int, NDArray[np.uint64]],
    deals: int,
    seed: bytes,
    most_drawn: bytes | None,
    tally: NDArray[np.float64],
) -> None: ...
