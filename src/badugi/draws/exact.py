"""Exact answers: by walking every deal or, for two players, by pairing their own paths."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import permutations, product
from math import comb, factorial, frexp, inf, ldexp, perm, prod, ulp
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.draws.enumeration import enumerate_paths, enumerate_tally
from .._core.draws.pairs import count_pairs
from .._core.draws.setup import COLUMNS
from ..hands import WORST_RANK
from ._holdings import card_counts
from .dealing import cannot_be_dealt
from .demand import demand_of, most_by_draw, most_cards, stub_lasts
from .ranges import has_whole_ranks
from .spots import Seat, Spot
from .tallies import Floats

_MOST_PATHS = 4e6  # for one player, which bounds the memory
_CLUBS = 0x1111111111111
_LAYER_BITS = 19  # a range's counts, summed over 16 subsets, take the rest of a float's 53


class _Paths(NamedTuple):
    """The ways in which one seat can be dealt and draw, from the worst rank to the best."""

    cards: NDArray[np.uint64]
    ranks: NDArray[np.int16]
    counts: Floats  # of the orders of the drawn cards, times twelve for each split among ties
    weights: Floats  # of the holding that was dealt


def exact_steps(spot: Spot) -> float:
    """About how long the exact answer takes at most."""
    return min(_walk_steps(spot), _pair_steps(spot))


def exact_chances(spot: Spot, report: Callable[[float], object]) -> Floats:
    """The chances in the shape of a tally: by seat or, for a lone seat, by final rank.

    `report` is called now and then with the share of the work that is done.
    """
    spot = _with_standard_suits(spot)
    way = by_pairs if _pair_steps(spot) < _walk_steps(spot) else by_walk
    return way(spot, report)


def by_walk(spot: Spot, report: Callable[[float], object]) -> Floats:
    """Follow every deal and draw, with the reshuffle."""
    alone = len(spot.seats) == 1
    counts = np.zeros((WORST_RANK + 1 if alone else len(spot.seats), COLUMNS))
    ends = _ends(spot)
    ranges = [_listed(spot, seat) for seat in spot.seats]
    enumerate_tally(spot.setup(), ranges, lambda done: report(done / ends), counts)
    return _as_chances(counts, counts.sum() if alone else counts.sum(axis=1, keepdims=True))


def by_pairs(spot: Spot, report: Callable[[float], object]) -> Floats:
    """While the stub lasts, two players depend on each other only in that no card comes twice."""
    order = [place for _, place in _path_lengths(spot)]
    first, second = (_paths(spot, spot.seats[place], lambda _: report(0)) for place in order)
    steps = 3 * len(first.cards) + len(second.cards)
    weighed = first.cards, first.ranks, first.counts * first.weights
    layers = list(_whole_layers(second.weights))
    sums, done = np.zeros(1), 0

    def tick(step: int) -> None:
        report((done + step / steps) / len(layers))

    for digits, unit in layers:
        other = second.cards, second.ranks, second.counts * digits
        sums, done = sums + unit * count_pairs(weighed, other, tick), done + 1
    dealt = 4 * sum(not seat.held for seat in spot.seats)
    won = tied = lost = 0.0
    for size, other_size in np.argwhere(sums[2]).tolist():
        # Every order of this many drawn cards is equally likely.
        orders = perm(spot.stub_size, size + other_size - dealt)
        wins, wins_and_ties, everything = sums[:, size, other_size].tolist()
        won += wins / orders
        tied += (wins_and_ties - wins) / orders
        lost += (everything - wins_and_ties) / orders
    counts = np.zeros((2, COLUMNS))
    counts[order, :3] = [[lost, won, tied], [won, lost, tied]]
    return _as_chances(counts, won + lost + tied)


def _as_chances(counts: Floats, total: Any) -> Floats:
    if not counts.any():
        raise cannot_be_dealt("no deal fits them all")
    chances: Floats = counts / total
    return chances


def _whole_layers(weights: Floats) -> Iterator[tuple[Floats, float]]:
    """Weights as a sum of whole numbers times units, since only whole numbers cancel exactly."""
    while weights.any():
        unit = max(ldexp(1, frexp(weights.max())[1] - _LAYER_BITS), ulp(0))
        digits, weights = np.divmod(weights, unit)
        yield digits, unit


def _listed(spot: Spot, seat: Seat) -> tuple[NDArray[np.uint64], Floats]:
    """A seat's holdings and their weights. A known hand has none."""
    if seat.held:
        return np.empty(0, np.uint64), np.empty(0)
    return spot.holdings(seat).masks, spot.holdings(seat).weights


def _paths(spot: Spot, seat: Seat, tick: Callable[[int], object]) -> _Paths:
    alone = Spot((seat,), spot.draws, spot.known - seat.held)
    found = int(_ways(spot, seat))
    room = 0
    while found > room:
        room = found
        cards, ranks = np.empty(room, np.uint64), np.empty(room, np.int16)
        chances, weights = np.empty((2, room))
        ranges = [_listed(spot, seat)]
        found = enumerate_paths(alone.setup(), ranges, tick, cards, ranks, chances, weights)
    order = np.argsort(-ranks[:found], kind="stable")
    cards = cards[order]
    dealt = 0 if seat.held else 4
    scale = [perm(alone.stub_size, max(0, size - dealt)) * 12.0**spot.draws for size in range(17)]
    counts = np.rint(chances[order] * np.array(scale)[card_counts(cards)])
    return _Paths(cards, ranks[order], counts, weights[order])


def _ways(spot: Spot, seat: Seat) -> float:
    """About how many ways a seat can be dealt and draw. Ties after the first draw are rare."""
    return spot.first_ties(seat) * sum(
        holdings * prod(comb(max(spot.stub_size, 4), cards) for cards in drawn)
        for drawn, holdings in demand_of(spot, seat).items()
    )


def _ends(spot: Spot) -> float:
    """About how many ends the walk reaches at most."""
    ends = prod(_ways(spot, seat) for seat in spot.seats)
    if stub_lasts(spot):
        return ends
    # After a reshuffle the order of a draw counts, and so does that of the discards passed over.
    limits = [most_by_draw(spot, seat) for seat in spot.seats]
    drawn = 0
    for draw, most in product(range(spot.draws), limits):
        cards, thrown = most[draw], sum(most[: draw + 1])
        drawn += cards
        if cards and drawn > spot.stub_size:
            passes = sum(perm(thrown, n) * comb(n + cards - 1, n) for n in range(thrown + 1))
            ends *= factorial(cards) * passes
    return ends


def _walk_steps(spot: Spot) -> float:
    return _ends(spot) * (1 + 2 * len(spot.seats))


def _path_lengths(spot: Spot) -> list[tuple[int, int]]:
    """For each seat, the most unknown cards that it takes, and its place: the longest first."""
    drawn = most_cards(spot)
    lengths = [(drawn[at] + 4 * (not seat.held), at) for at, seat in enumerate(spot.seats)]
    return sorted(lengths, key=lambda pair: -pair[0])


def _pair_steps(spot: Spot) -> float:
    if len(spot.seats) != 2 or not stub_lasts(spot):
        return inf
    (long, first), (short, second) = _path_lengths(spot)
    paths, other_paths = _ways(spot, spot.seats[first]), _ways(spot, spot.seats[second])
    if short > 4 or max(paths, other_paths) > _MOST_PATHS:
        return inf
    subsets = sum(comb(long, size) for size in range(short + 1))
    return 1e5 + paths * (20 + 2 * subsets) + other_paths * (20 + (1 << short))


def _with_standard_suits(spot: Spot) -> Spot:
    """One spot for all that differ only in the names of the suits, so that they round alike."""
    if not all(seat.range is None or has_whole_ranks(seat.range) for seat in spot.seats):
        return spot

    def renamed(mask: int, suits: tuple[int, ...]) -> int:
        return sum((mask >> old & _CLUBS) << new for old, new in enumerate(suits))

    masks = [spot.dead, *(mask for seat in spot.seats for mask in (seat.held, seat.keep or 0))]
    suits = min(permutations(range(4)), key=lambda order: [renamed(m, order) for m in masks])
    seats = [
        replace(seat, held=renamed(seat.held, suits), keep=seat.keep and renamed(seat.keep, suits))
        for seat in spot.seats
    ]
    return Spot(tuple(seats), spot.draws, renamed(spot.dead, suits))
