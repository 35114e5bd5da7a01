from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class Pile:
    def __new__(cls, holdings: NDArray[np.uint64], weights: NDArray[np.float64]) -> Pile: ...

def pick_deals(piles: list[Pile], wanted: int, seed: bytes) -> NDArray[np.uint64]: ...
