"""The model's draws: what each rank keeps, and the chance of each rank that follows."""

from __future__ import annotations

from functools import cache
from itertools import combinations
from math import perm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..batch import all_hands, rank_many, rank_table
from ..hands import WORST_RANK, plays
from .rules import Floats

RANKS = WORST_RANK
ROW = 1104  # the ranks, and zeros to fill whole vectors
BADUGIS = 715

# What can be kept for a draw: the ranks after the badugis, and then nothing.
KEPT = (*plays()[1 + BADUGIS :], ())
SIZES = np.array([len(play) for play in plays()[1:]])
HEIGHTS = (np.arange(52) // 4 + 1) % 13  # by card id: from 0 for an ace to 12 for a king


@cache
def keeps() -> NDArray[np.int16]:
    """By cards drawn and rank, the number of what is kept: -1 if too few cards play for that."""
    numbers = {kept: number for number, kept in enumerate(KEPT)}
    rows = [
        [numbers.get(play[len(play) - size :], -1) if len(play) >= size else -1 for play in plays()]
        for size in (4, 3, 2, 1, 0)
    ]
    return np.array(rows, np.int16)[:, 1:].copy()


@cache
def may_draw() -> NDArray[np.bool_]:
    """By cards drawn and rank, whether that is legal."""
    legal: NDArray[np.bool_] = keeps() >= 0
    legal[0] = True
    return legal


@cache
def dealt() -> Floats:
    """The chance of each rank in four random cards."""
    return np.bincount(rank_table())[1:] / len(rank_table())


class _Draws(NamedTuple):
    """Every draw to one keep. A card *clashes* if it has the rank or suit of one that is kept."""

    clashing: int  # cards in the deck
    hands: NDArray[np.uint8]
    cells: NDArray[np.intp]  # of each hand, in a table by the clashing cards drawn and by rank


@cache
def draws_to(keep: int) -> _Draws:
    kept = KEPT[keep]
    cards = np.arange(52, dtype=np.uint8)
    held = [4 * ((height - 1) % 13) + suit for suit, height in enumerate(kept)]
    clashes = (cards % 4 < len(kept)) | (HEIGHTS[:, None] == kept).any(axis=1)
    drawn = np.delete(cards, held)[_picks(4 - len(kept))]
    hands = np.empty((len(drawn), 4), np.uint8)
    hands[:, : len(kept)], hands[:, len(kept) :] = held, drawn
    cells = clashes[drawn].sum(axis=1) * RANKS + rank_many(hands, threads=1) - 1
    return _Draws(int(clashes.sum()) - len(kept), hands, cells)


@cache
def _picks(cards: int) -> NDArray[Any]:
    """Every way to pick so many cards, as places in a deck that lacks those kept."""
    return all_hands() if cards == 4 else np.array(list(combinations(range(48 + cards), cards)))


def ways_to_draw(keep: int, earlier: int) -> Floats:
    """By rank, the ways to reach it from a keep, in a draw that `earlier` draws have come before.

    The discards are out of the deck. They are taken to be cards that clash with those kept, and to
    have been as many at each earlier draw as at this one.
    """
    clashing, _, cells = draws_to(keep)
    counts = np.bincount(cells, minlength=4 * RANKS).reshape(4, RANKS)
    if not clashing:  # nothing is kept
        return counts[0, :].astype(float)
    left = clashing - (4 - len(KEPT[keep])) * (earlier + 1)
    undiscarded = np.array([perm(left, n) / perm(clashing, n) for n in range(4)])
    ways: Floats = undiscarded @ counts
    return ways


@cache
def outcomes(earlier: int) -> Floats:
    """By keep, the chance of each rank after a draw, as in `ways_to_draw`."""
    chances = np.array([*(ways_to_draw(keep, earlier) for keep in range(len(KEPT) - 1)), dealt()])
    chances /= chances.sum(axis=1, keepdims=True)
    return chances


def after_draw(weights: Floats, cards: int, earlier: int) -> Floats:
    """A range after all of it that may do so draws this many cards."""
    if cards == 0:
        return weights
    legal = may_draw()[cards]
    kept = np.bincount(keeps()[cards, legal], weights[legal], len(KEPT))
    # Not `@`: a BLAS rounds by how many threads it has.
    drawn: Floats = np.einsum("k,kr->r", kept, outcomes(earlier))
    return drawn


@cache
def packed(earlier: int, draws: int) -> tuple[NDArray[Any], ...]:
    """The keeps and outcomes as the best response reads them, with no zeros."""
    if not draws:
        return keeps(), np.zeros((1, 1), np.int32), np.zeros(1, np.int16), np.zeros(1, np.float32)
    chances = np.array([outcomes(earlier + number) for number in range(draws)])
    ends = np.count_nonzero(chances, axis=2).cumsum().reshape(draws, -1)
    starts = np.column_stack([[0, *ends[:-1, -1]], ends]).astype(np.int32)
    found = chances.nonzero()
    return keeps(), starts, found[2].astype(np.int16), chances[found].astype(np.float32)
