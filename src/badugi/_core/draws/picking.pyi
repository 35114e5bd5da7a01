import numpy as np
from numpy.typing import NDArray

def pick_holdings(
    used: NDArray[np.uint64],
    ranges: list[NDArray[np.uint64]],
    most_tries: int,
    seed: bytes,
    parents: NDArray[np.int64],
    picked: NDArray[np.uint64],
) -> tuple[int, int]: ...
def stir_holdings(
    picked: NDArray[np.uint64],
    ranges: list[NDArray[np.uint64]],
    members: NDArray[np.uint8],
    unseen: int,
    rounds: int,
    seed: bytes,
) -> None: ...
