"""The model's draws, from its own deck or from one that lacks the cards that a player has seen."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import perm
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.blockers.seen import deal, shares_left, weigh_draws
from .._suit_classes import suit_class_many
from ..batch import all_hands, rank_table
from ..cards import Card
from ._removal import holding_masks
from .deck import HEIGHTS, KEPT, RANKS, draws_to, keeps, outcomes
from .rules import Floats

Singles: TypeAlias = NDArray[np.float32]

_CLASSES = 16_432


class _Ways(NamedTuple):
    """Every way to draw, in the order of the keeps. Those of one suit class are taken together.

    An *outcome* is a keep and a rank that it can lead to.
    """

    first_way: NDArray[np.int32]  # by keep, and then the end
    first_outcome: NDArray[np.int32]  # likewise
    rank_of: NDArray[np.int16]  # by outcome
    # By way:
    outcome_of: NDArray[np.int32]
    class_of: NDArray[np.uint16]
    clashes: NDArray[np.intp]  # among the cards drawn
    counts: NDArray[np.intp]


class Deck:
    """The model's deck. A draw from it is a table of the chance of each outcome, for `after`."""

    def opponents_draw(self, earlier: int) -> Singles:
        """After `earlier` draws."""
        return _model_draw(earlier)

    def own_draw(self, earlier: int, since: int) -> Singles:
        """After `earlier` draws, of which `since` came after the turn that is asked about."""
        return _model_draw(earlier)


class SeenDeck(Deck):
    """A deck that lacks the mask `seen`, to a player who holds the `playing` cards among them."""

    def __init__(self, seen: int, playing: Sequence[Card]) -> None:
        own = np.array([1 << card for card in playing], np.uint64)
        before, self._shares = np.zeros((2, 1 << len(own), _CLASSES), np.float32)
        shares_left(holding_masks(), _classes(), seen, own, before, self._shares)
        self._own_part = np.zeros(len(KEPT), np.uint8)  # by keep, a bit for each card of `own`
        for place, card in enumerate(playing):
            self._own_part[_keeps_with(int(HEIGHTS[card]))] += 1 << place

    def ranks_left(self) -> Floats:
        """By rank, the share of its holdings that have no card that was seen."""
        ranks, parts = _ranks_of_classes()
        return np.bincount(ranks, parts * self._shares[0]).astype(float)

    def opponents_draw(self, earlier: int) -> Singles:
        return self._draw(earlier, earlier, np.zeros_like(self._own_part))

    def own_draw(self, earlier: int, since: int) -> Singles:
        # The player keeps their own cards, and has seen their discards up to the first draw.
        return self._draw(earlier, since - 1, self._own_part)

    def _draw(self, earlier: int, unseen: int, own_part: NDArray[np.uint8]) -> Singles:
        chances = _model_draw(earlier).copy()
        weigh_draws(_ways(), _counts(unseen), self._shares, own_part, chances)
        return chances


def after(draw: Singles, ranges: ArrayLike, cards: ArrayLike) -> Singles:
    """Rows of ranks, after each draws its number of cards. What may not draw so is dropped."""
    held = np.ascontiguousarray(ranges, np.float32)
    drawn, kept = np.empty_like(held), np.empty(len(KEPT), np.float32)
    by_row = np.full(len(held), cards, np.uint8)
    deal(_ways(), draw, keeps(), by_row, held, kept, drawn)
    return drawn


@cache
def _ways() -> _Ways:
    ranks_by_keep, columns, outcomes_so_far = [], [], 0
    for keep in range(len(KEPT)):
        _, hands, cells = draws_to(keep)
        kinds, counts = np.unique(cells * _CLASSES + suit_class_many(hands), return_counts=True)
        clashes, ranks = np.divmod(kinds // _CLASSES, RANKS)
        ranks, outcome_of = np.unique(ranks, return_inverse=True)
        columns.append([outcomes_so_far + outcome_of, kinds % _CLASSES, clashes, counts])
        ranks_by_keep.append(ranks)
        outcomes_so_far += len(ranks)
    outcome_of, class_of, clashes, counts = np.concatenate(columns, axis=1)
    return _Ways(
        first_way=np.cumsum([0, *(len(column[0]) for column in columns)], dtype=np.int32),
        first_outcome=np.cumsum([0, *map(len, ranks_by_keep)], dtype=np.int32),
        rank_of=np.concatenate(ranks_by_keep).astype(np.int16),
        outcome_of=outcome_of.astype(np.int32),
        class_of=class_of.astype(np.uint16),
        clashes=clashes,
        counts=counts,
    )


@cache
def _counts(unseen: int) -> Singles:
    """By way, how much it counts with the discards of `unseen` earlier draws out of the deck."""
    ways = _ways()
    undiscarded = np.ones((len(KEPT), 4))  # by the clashing cards drawn
    for keep, kept in enumerate(KEPT[:-1]):
        clashing = draws_to(keep).clashing
        left = clashing - (4 - len(kept)) * (unseen + 1)
        undiscarded[keep] = [perm(left, n) / perm(clashing, n) for n in range(4)]
    keep_of = np.repeat(np.arange(len(KEPT)), np.diff(ways.first_way))
    counts: Singles = (ways.counts * undiscarded[keep_of, ways.clashes]).astype(np.float32)
    return counts


@cache
def _model_draw(earlier: int) -> Singles:
    ways = _ways()
    keep_of = np.repeat(np.arange(len(KEPT)), np.diff(ways.first_outcome))
    chances: Singles = outcomes(earlier)[keep_of, ways.rank_of].astype(np.float32)
    return chances


@cache
def _keeps_with(height: int) -> NDArray[np.bool_]:
    return np.array([height in kept for kept in KEPT])


@cache
def _classes() -> NDArray[np.uint16]:
    """By hand index, the holding's suit class."""
    return suit_class_many(all_hands())


@cache
def _ranks_of_classes() -> tuple[NDArray[np.intp], Floats]:
    """By suit class, the place of its rank, and its part of that rank's holdings."""
    _, examples, sizes = np.unique(_classes(), return_index=True, return_counts=True)
    ranks = rank_table()[examples].astype(np.intp)
    return ranks - 1, sizes / np.bincount(rank_table())[ranks]
