from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class KeepTable:
    def count_keeps(self, holdings: NDArray[np.uint64]) -> int: ...

def threshold_keeps(keep: int, pat: int) -> KeepTable: ...
