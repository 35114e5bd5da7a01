"""Dealing ranges, so that all deals that fit every player count equally.

Picking a holding for each range and starting again on a clash is fair, but at a full table
nearly every try clashes. So the ranges are dealt in stages. Each stage extends the partial
deals of the one before, chosen at random, until it has a population of its own, and then stirs
it. The shares of tries that succeeded give the population its weight, which makes the estimate
consistent.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from math import ceil, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arguments import stream_seed
from .._core.draws.picking import pick_holdings, stir_holdings
from ..cards import to_mask
from ..errors import BadugiError, count_of
from ..hands import ALL_HANDS, LOW_TO_HIGH
from .ranges import card_counts, stored_weights
from .spots import Spot

POPULATION = 2048
_DEALS_AT_ONCE = 1 << 13  # where they are independent
_MOST_PICKS = 1 << 24  # in one stage of one population: a few hundredths of a second
_CHEAP_PICKS = 200  # for one deal: below this, a further stage costs more than it saves
_PICKS_A_STIR, _MOST_STIRS = 200, 64
_VARIED = 40  # a population is varied if it descends from this many first holdings


class Population(NamedTuple):
    """Deals of the ranges, with a row for each seat. A seat that needs none has zeros."""

    picked: NDArray[np.uint64]
    rates: list[float]  # for each stage, the estimated chance that a try succeeds
    ancestors: NDArray[np.int64]  # for each deal, the first stage's deal that it extends


@dataclass(frozen=True)
class DealPlan:
    """How to deal the ranges of a spot. Seats on `random` take what is left, in the core."""

    spot: Spot
    stages: tuple[tuple[int, ...], ...]
    picks: float  # about how many holdings are picked for each deal found

    @property
    def is_staged(self) -> bool:
        """Whether the deals of a population depend on each other."""
        return len(self.stages) > 1

    @property
    def stirs(self) -> int:
        """Rounds of stirring after each stage, which take about as long as the picking."""
        return min(_MOST_STIRS, ceil(self.picks / _PICKS_A_STIR)) if self.is_staged else 0

    @property
    def population(self) -> int:
        """How many deals are made at a time."""
        return POPULATION if self.is_staged else _DEALS_AT_ONCE

    @property
    def steps(self) -> float:
        """About how long that takes, in picks. Stirring one seat once takes four."""
        stirred = self.stirs * len(self.stages) * len(self.spot.seats)
        return self.population * (self.picks + 4 * stirred)

    def deal(self, deals: int, seeds: Iterator[bytes]) -> tuple[NDArray[np.uint64], float]:
        """Holdings for this many deals, to be gone through in turn, and their weight."""
        if not self.stages:
            return np.zeros((len(self.spot.seats), 1), np.uint64), 1.0
        if not self.is_staged:
            return _populate(self.spot, self.stages, deals, seeds, 1 << 62).picked, 1.0
        population = _populate(self.spot, self.stages, POPULATION, seeds, _MOST_PICKS, self.stirs)
        return population.picked, prod(population.rates)


def _populate(
    spot: Spot,
    stages: Sequence[Sequence[int]],
    size: int,
    seeds: Iterator[bytes],
    most_picks: int,
    stirs: int = 0,
) -> Population:
    picked = np.zeros((len(spot.seats), 1), np.uint64)
    ancestors = np.zeros(1, np.int64)
    rates: list[float] = []
    for stage in stages:
        # Stopping at a success flatters the rate. Leaving that success out takes the bias away.
        parents, new = np.empty(size + 1, np.int64), np.empty((len(stage), size + 1), np.uint64)
        ranges = [spot.holdings(spot.seats[seat]) for seat in stage]
        used = np.bitwise_or.reduce(picked, axis=0)
        found, tries = pick_holdings(
            used, ranges, most_picks // len(stage), next(seeds), parents, new
        )
        if found > size:
            found, tries = size, tries - 1
        picked = picked.take(parents[:found], axis=1)
        picked[list(stage)] = new[:, :found]
        ancestors = ancestors[parents[:found]] if rates else np.arange(found, dtype=np.int64)
        rates.append(found / tries)
        if not found:
            break
        if stirs:
            _stir(spot, picked, stirs, next(seeds))
    return Population(picked, rates, ancestors)


def _stir(spot: Spot, picked: NDArray[np.uint64], rounds: int, seed: bytes) -> None:
    """Make the deals that have one ancestor differ, and the seats that came first no different."""
    places = np.flatnonzero(picked[:, 0])
    seats = [spot.seats[place] for place in places]
    ranges = [seat.range for seat in seats if seat.range is not None]
    members = np.array([stored_weights(each) > 0 for each in ranges], np.uint8)
    dealt = picked[places]
    stir_holdings(dealt, list(map(spot.holdings, seats)), members, spot.unseen, rounds, seed)
    picked[places] = dealt


@lru_cache(maxsize=4)
def plan_for(spot: Spot) -> DealPlan:
    """Find a good order and stages by trial, or refuse ranges that cannot all be dealt.

    The trials have a fixed seed, so the stages depend on the spot alone.
    """
    sizes = {
        place: len(spot.holdings(seat))
        for place, seat in enumerate(spot.seats)
        if seat.range is not None and len(seat.range) < ALL_HANDS
    }
    order = sorted(sizes, key=sizes.__getitem__)
    if len(order) < 2:
        return DealPlan(spot, (tuple(order),) * len(order), len(order))
    seeds = (stream_seed(b"trial", stream) for stream in count())
    best: tuple[int, list[int], list[float]] = (0, order, [])
    for _ in range(len(order)):
        trial = _populate(spot, [[seat] for seat in order], POPULATION, seeds, _MOST_PICKS)
        variety = len(np.unique(trial.ancestors))
        if not variety and not best[0]:
            _check_supply(spot, order)
        best = max(best, (variety, order, trial.rates))
        if variety >= _VARIED:
            break
        # Earlier seats take what the hardest one needs, so let its range choose first.
        hardest = spot.seats[order[trial.rates.index(min(trial.rates))]].range
        order = sorted(order, key=lambda seat: spot.seats[seat].range != hardest)
    if not best[0]:
        raise cannot_be_dealt("millions of tries found no deal that fits them all")
    return DealPlan(spot, *_group(best[1], best[2]))


def _group(order: list[int], rates: list[float]) -> tuple[tuple[tuple[int, ...], ...], float]:
    """Join seats into few stages, since each stage makes the deals more alike."""
    budget = max(_CHEAP_PICKS, 1 / min(rates))
    stages: list[list[int]] = []
    chances: list[float] = []
    for seat, rate in zip(order, rates, strict=True):
        if stages and (len(stages[-1]) + 1) / (chances[-1] * rate) <= budget:
            stages[-1].append(seat)
            chances[-1] *= rate
        else:
            stages.append([seat])
            chances.append(rate)
    picks = sum(len(stage) / chance for stage, chance in zip(stages, chances, strict=True))
    return tuple(map(tuple, stages)), picks


def _check_supply(spot: Spot, places: list[int]) -> None:
    """Name the cause, where the ranges need more cards of a rank, or up to it, than there are."""
    groups = {}
    low_cards = 0
    for letter in LOW_TO_HIGH:
        groups[f"of rank {letter}"] = to_mask(letter + suit for suit in "cdhs")
        low_cards |= groups[f"of rank {letter}"]
        groups[f"from A to {letter}"] = low_cards
    holdings = [spot.holdings(spot.seats[place]) for place in places]
    for name, group in sorted(groups.items(), key=lambda item: item[1].bit_count()):
        needed = sum(int(card_counts(masks & np.uint64(group)).min()) for masks in holdings)
        left = (group & spot.unseen).bit_count()
        if needed > left:
            raise cannot_be_dealt(
                f"they need {count_of(needed, 'card')} {name}, and the deck has {left} for them"
            )


def cannot_be_dealt(cause: str) -> BadugiError:
    """The error for ranges that leave no deal."""
    return BadugiError(f"the ranges cannot all be dealt: {cause}")
