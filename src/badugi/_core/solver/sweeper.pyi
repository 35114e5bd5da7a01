from collections.abc import Sequence
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]

SPARE_ROWS_EACH: int

@final
class Sweeper:
    def __init__(
        self,
        tree: Any,
        regrets: NDArray[Any],
        average: NDArray[Any],
        memos: _Floats,
        branch_rows: _Floats,
        stake: float,
    ) -> None: ...
    def set_draw(
        self,
        round: int,
        cards: int,
        backward: bool,
        chain: Sequence[tuple[NDArray[np.int32], NDArray[np.int32], _Floats]],
    ) -> None: ...
    def begin(
        self,
        player: int,
        reach: _Floats,
        iteration: int,
        rare: float,
        spare: _Floats,
    ) -> int: ...
    def branches(self, start: int, stop: int, spare: _Floats) -> None: ...
    def finish(self, spare: _Floats) -> None: ...
    def resolve(
        self,
        player: int,
        own_range: _Floats,
        gadget: NDArray[np.void],
        entering: _Floats,
        done: int,
        last: int,
        spare: _Floats,
    ) -> None: ...
