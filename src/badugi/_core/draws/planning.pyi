import numpy as np
from numpy.typing import NDArray

from .keeps import KeepTable

def planned_keeps(
    payoffs: NDArray[np.float64], first_cards: int, pool: int, draws: int
) -> tuple[list[KeepTable], NDArray[np.float64]]: ...
