"""`Range`: a set of four-card holdings, named by what they play."""

from __future__ import annotations

from functools import cache, lru_cache, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.one_hand import rank
from ..batch import all_hands, rank_table
from ..cards import Cards, names_of, read_ids
from ..errors import BadugiError, count_of, quote
from ..hands import ALL_HANDS, WORST_RANK
from .notation import read_range


class Range:
    """The holdings that fit text such as `A23`, `8 tri+` or `J badugi+, A23, A24`.

    >>> len(Range("8 tri+"))
    40320
    >>> "As 2h 3d Kd" in Range("A23")
    True
    """

    __slots__ = ("_ranks", "_text", "_words")
    __module__ = "badugi"

    def __init__(self, text: str | Range) -> None:
        text = text._text if isinstance(text, Range) else text
        if not isinstance(text, str):
            raise TypeError(f'a range is text, such as "8 tri+", not {type(text).__name__}')
        parts = read_range(text)
        self._text: str = " ".join(text.split())
        self._ranks = frozenset[int]().union(*(part.ranks for part in parts))
        self._words = "; or ".join(dict.fromkeys(part.words for part in parts))

    def describe(self) -> str:
        """What was understood, in words."""
        return f"{self._words} ({len(self):,} holdings, {100 * len(self) / ALL_HANDS:.3g}% of all)"

    def hands(self) -> NDArray[np.uint8]:
        """The holdings as card ids, in shape (n, 4) and in index order."""
        hands: NDArray[np.uint8] = all_hands()[_members(self)]
        return hands

    def __len__(self) -> int:
        return int(np.count_nonzero(_members(self)))

    def __contains__(self, cards: Cards) -> bool:
        ids = read_ids(cards)
        if len(ids) != 4:
            raise BadugiError(
                f"{quote(names_of(ids))}: {count_of(len(ids), 'card')}, where a holding has four"
            )
        return rank(tuple(ids)) in self._ranks

    def __eq__(self, other: object) -> bool:
        return self._ranks == other._ranks if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._ranks)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Range({self._text!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Range, (self._text,)


def ranks_of(holdings: Range) -> frozenset[int]:
    """The ranks that a range's holdings have. It has every holding of those ranks."""
    return holdings._ranks


def masks_of(holdings: Range, gone: int) -> NDArray[np.uint64]:
    """The holdings that have none of the cards in the mask `gone`."""
    masks = _all_masks()[_members(holdings)]
    return np.extract(masks & np.uint64(gone) == 0, masks)


@lru_cache(maxsize=16)
def rank_flags(holdings: Range) -> NDArray[np.bool_]:
    """For each rank, whether the range has it."""
    flags = np.zeros(WORST_RANK + 1, np.bool_)
    flags[list(holdings._ranks)] = True
    return flags


def card_counts(masks: NDArray[np.uint64]) -> NDArray[np.uint8]:
    """How many cards each mask has. NumPy 1 has no `bitwise_count`."""
    counts = np.array([byte.bit_count() for byte in range(256)], np.uint8)
    return reduce(np.add, counts[masks.view(np.uint8)].reshape(-1, 8).T)


def _members(holdings: Range) -> NDArray[np.bool_]:
    return rank_flags(holdings)[rank_table()]


@cache
def _all_masks() -> NDArray[np.uint64]:
    a, b, c, d = (np.uint64(1) << column.astype(np.uint64) for column in all_hands().T)
    masks: NDArray[np.uint64] = a | b | c | d
    return masks
