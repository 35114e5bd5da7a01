"""Card removal: which holdings are left when some cards are out of play."""

from __future__ import annotations

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..batch import all_hands, rank_table
from ..cards import cards_of, names_of
from ..errors import BadugiError
from .rules import Floats, Line, place_of


@cache
def holding_masks() -> NDArray[np.uint64]:
    """By hand index, the mask of the holding's cards."""
    masks: NDArray[np.uint64] = (np.uint64(1) << all_hands().astype(np.uint64)).sum(axis=1)
    return masks


def avoiding(seen: int) -> NDArray[np.bool_]:
    """By hand index, whether a holding has no card of the mask `seen`."""
    free: NDArray[np.bool_] = holding_masks() & np.uint64(seen) == 0
    return free


def share_of_ranks_left(seen: int, weights: Floats | None) -> Floats:
    """By rank, the share of its holdings, or of their `weights`, that avoid the mask `seen`."""
    left = avoiding(seen)
    before = np.bincount(rank_table(), weights)
    after = np.bincount(rank_table(), left if weights is None else left * weights)
    shares: Floats = np.divide(after, before, out=np.zeros(len(before)), where=before > 0)
    return shares[1:]


def no_holding(seen: int, line: Line) -> BadugiError:
    """The error for cards that block the whole of the opponent's range."""
    return BadugiError(
        f"the opponent has no holding left {place_of(line)}: every one in their range needs one "
        f"of the cards that are held or dead ({names_of(cards_of(seen))})"
    )
