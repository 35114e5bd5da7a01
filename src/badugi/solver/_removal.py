"""Card removal: which holdings and draws are left when some cards are out of play."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial
from math import perm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._suit_classes import suit_class_many
from ..batch import all_hands, rank_table
from ..cards import Card, cards_of, mask_of, names_of
from ..errors import BadugiError
from .deck import HEIGHTS, KEPT, RANKS, _draws_to, keeps, may_draw, outcomes
from .rules import Floats, Line, place_of

_CLASSES = 16_432


@cache
def _masks() -> NDArray[np.uint64]:
    """By hand index, the mask of the holding's cards."""
    masks: NDArray[np.uint64] = (np.uint64(1) << all_hands().astype(np.uint64)).sum(axis=1)
    return masks


def avoiding(seen: int) -> NDArray[np.bool_]:
    """By hand index, whether a holding has no card of the mask `seen`."""
    free: NDArray[np.bool_] = _masks() & np.uint64(seen) == 0
    return free


@cache
def _classes() -> NDArray[np.uint16]:
    """By hand index, the holding's suit class."""
    return suit_class_many(all_hands())


def share_of_ranks_left(seen: int, weights: Floats | None) -> Floats:
    """By rank, the share of its holdings, or of their `weights`, that avoid the mask `seen`."""
    return _shares(rank_table(), avoiding(seen), weights, RANKS + 1)[1:]


def share_of_classes_left(seen: int, kept: int = 0) -> Floats:
    """By suit class, the share of the holdings with all of `kept` that have no more of `seen`."""
    with_kept = _holdings_with(kept)
    left = _masks()[with_kept] & np.uint64(seen & ~kept) == 0
    return _shares(_classes()[with_kept], left, None, _CLASSES)


def _holdings_with(cards: int) -> NDArray[np.intp] | slice:
    """The hand indices of the holdings that have every card of a mask."""
    if not cards:
        return slice(None)
    with_one = _holdings_with_card(cards.bit_length() - 1)
    found: NDArray[np.intp] = with_one[_masks()[with_one] & np.uint64(cards) == cards]
    return found


@cache
def _holdings_with_card(card: int) -> NDArray[np.intp]:
    return np.flatnonzero(~avoiding(1 << card))


def _shares(
    groups: NDArray[Any], left: NDArray[np.bool_], weights: Floats | None, count: int
) -> Floats:
    """The share of each group's weight that is left, and 0 for a group that has none."""
    before = np.bincount(groups, weights, count)
    after = np.bincount(groups, left if weights is None else left * weights, count)
    shares: Floats = np.divide(after, before, out=np.zeros(count), where=before > 0)
    return shares


class _Ways(NamedTuple):
    """Every way to draw so many cards. Those of one keep and one suit class are taken together."""

    keeps: NDArray[np.int16]  # the numbers of the keeps
    keep_of: NDArray[np.intp]  # for each rank that may draw so, its place in `keeps`
    clashing: int  # cards in the deck, which are as many for each keep
    # By way:
    places: NDArray[np.intp]  # of its keep in `keeps`
    cells: NDArray[np.intp]  # in a table by keep and rank
    classes: NDArray[np.intp]
    clashes: NDArray[np.intp]  # among the cards drawn
    counts: NDArray[np.intp]


@cache
def _ways(cards: int) -> _Ways:
    numbers, keep_of = np.unique(keeps()[cards, may_draw()[cards]], return_inverse=True)
    columns = []
    for place, keep in enumerate(numbers.tolist()):
        clashing, hands, cells = _draws_to(keep)
        kinds = cells * _CLASSES + suit_class_many(hands)
        kinds, counts = np.unique(kinds, return_counts=True)
        clashes, ranks = np.divmod(kinds // _CLASSES, RANKS)
        places = np.full_like(ranks, place)
        columns.append([places, place * RANKS + ranks, kinds % _CLASSES, clashes, counts])
    return _Ways(numbers, keep_of, clashing, *np.concatenate(columns, axis=1))


def keep_of_rank(cards: int) -> NDArray[np.intp]:
    """For each rank that may draw so many cards, the row of its keep in a `Deck`'s tables."""
    return _ways(cards).keep_of


class Deck:
    """The model's deck. Its tables have the chance of each rank after a draw, by keep."""

    def opponents_draw(self, cards: int, earlier: int) -> Floats:
        """After `earlier` draws."""
        return _model_draw(cards, earlier)

    def own_draw(self, cards: int, earlier: int, since: int) -> Floats:
        """After `earlier` draws, of which `since` came after the turn that is asked about."""
        return _model_draw(cards, earlier)


@cache
def _model_draw(cards: int, earlier: int) -> Floats:
    chances: Floats = outcomes(earlier)[_ways(cards).keeps]
    return chances


class SeenDeck(Deck):
    """A deck that lacks the mask `seen`, to a player who holds the `playing` cards among them."""

    def __init__(self, seen: int, playing: Sequence[Card]) -> None:
        self._playing = playing
        self._shares_left = cache(partial(share_of_classes_left, seen))

    def opponents_draw(self, cards: int, earlier: int) -> Floats:
        return _draw(cards, earlier, earlier, self._shares_left(0)[_ways(cards).classes])

    def own_draw(self, cards: int, earlier: int, since: int) -> Floats:
        # The player keeps their own cards, and has seen their discards up to the first draw.
        ways = _ways(cards)
        own_cards = sum(_has_height(cards)[HEIGHTS[c]] * mask_of([c]) for c in self._playing)
        masks, mask_of_keep = np.unique(own_cards, return_inverse=True)
        shares = np.array([self._shares_left(kept) for kept in masks.tolist()])
        return _draw(cards, earlier, since - 1, shares[mask_of_keep[ways.places], ways.classes])


@cache
def _has_height(cards: int) -> NDArray[np.int64]:
    """By height, and by keep for a draw of so many cards, 1 if the keep has a card that high."""
    kept = [KEPT[keep] for keep in _ways(cards).keeps]
    return np.array([[height in heights for heights in kept] for height in range(13)], np.int64)


def _draw(cards: int, earlier: int, unseen_draws: int, weights: Floats) -> Floats:
    """`deck.ways_to_draw` for every keep at once, as chances. Each way has a weight."""
    ways = _ways(cards)
    counted = weights * ways.counts
    if ways.clashing:
        left = ways.clashing - cards * (unseen_draws + 1)
        counted *= np.array([perm(left, n) / perm(ways.clashing, n) for n in range(4)])[
            ways.clashes
        ]
    totals = np.bincount(ways.places, counted)
    impossible = totals == 0  # the keep needs a card that is dead, and nobody has it
    counted /= np.where(impossible, 1, totals)[ways.places]
    chances = np.bincount(ways.cells, counted, len(totals) * RANKS).reshape(-1, RANKS)
    chances[impossible] = _model_draw(cards, earlier)[impossible]
    return chances


def no_holding(seen: int, line: Line) -> BadugiError:
    """The error for cards that block the whole of the opponent's range."""
    return BadugiError(
        f"the opponent has no holding left {place_of(line)}: every one in their range needs one "
        f"of the cards that are held or dead ({names_of(cards_of(seen))})"
    )
