"""A range's weights. Most ranges have whole ranks, so they keep one for each rank.

The others keep one for each hand index, which takes 2 MB. An array's length says which it has.
"""

from __future__ import annotations

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..batch import rank_table
from ..errors import BadugiError
from ..hands import ALL_HANDS, WORST_RANK

Scalar = TypeVar("Scalar", bound=np.generic)


def by_hand(values: NDArray[Scalar]) -> NDArray[Scalar]:
    """A value for each hand index."""
    return values if len(values) == ALL_HANDS else values.take(rank_table())


def alike(one: NDArray[Any], other: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Both by rank, or both by hand index."""
    return (one, other) if len(one) == len(other) else (by_hand(one), by_hand(other))


def packed(weights: NDArray[np.float64]) -> bytes:
    """The weights by rank if they can be, so that equal ranges have equal bytes."""
    if not weights.any():
        raise BadugiError("the range is empty: no holding is left in it")
    if len(weights) == ALL_HANDS:
        by_rank = np.zeros(WORST_RANK + 1)
        by_rank[rank_table()] = weights
        if np.array_equal(by_hand(by_rank), weights):
            weights = by_rank
    return np.abs(weights).astype("<f8").tobytes()  # -0.0 has other bytes than 0.0


def unpacked(weights: bytes) -> NDArray[np.float64]:
    """A read-only array of packed weights."""
    return np.frombuffer(weights, "<f8")
