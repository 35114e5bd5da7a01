"""Ranks as labels, such as `9-4-2-A`."""

from __future__ import annotations

from functools import cache
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import whole_number
from ._arrays import Work, run
from .cards import Card
from .hands import WORST_RANK, label_of


def label(rank: SupportsIndex, *, ace_high: bool = False) -> str:
    """The ranks that play in a hand of this rank, from the highest down.

    >>> label(72)
    '9-4-2-A'
    """
    if isinstance(rank, Card):
        raise TypeError("a Card is an id, not a rank")
    text: str = _labels(bool(ace_high))[whole_number(rank, "a rank", 1, WORST_RANK)]
    return text


def label_many(ranks: ArrayLike, *, ace_high: bool = False) -> NDArray[np.object_]:
    """The label of each rank, as an array of `str` of the same shape.

    >>> label_many([1, 1092]).tolist()
    ['4-3-2-A', 'K']
    """
    return run(Work(_Labelling(), "ranks", label), ranks, ace_high, threads=1)


@cache
def _labels(ace_high: bool) -> NDArray[np.object_]:
    return np.array([label_of(rank, ace_high) for rank in range(WORST_RANK + 1)], object)


class _Labelling:
    axes = fewest = most = 0
    dtype = np.dtype(object)

    def fill(self, source: NDArray[np.integer], out: NDArray[np.object_], ace_high: bool) -> bool:
        if source.min() < 1 or source.max() > WORST_RANK:
            return False
        _labels(bool(ace_high)).take(source.astype(np.intp, copy=False), out=out, mode="clip")
        return True
