"""Dealing ranges, so that a deal's chance is in proportion to the product of its weights.

Picking a holding for each range and starting again on a clash is fair, but at a full table
nearly every try clashes. Then a population of partial deals grows by one range at a time. Each
deal counts the holdings that fit it in a random part of the range, has offspring in proportion,
and gives each one of those holdings. The counts give the population its weight, which makes the
estimate consistent.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from math import ceil, inf, prod
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._arguments import stream_seed
from .._core.draws.picking import pick_deals
from .._core.draws.population import Population
from ..cards import to_mask
from ..errors import BadugiError, count_of
from ..hands import ALL_HANDS, LOW_TO_HIGH
from ._holdings import card_counts
from .ranges import stored_weights
from .spots import Spot

Picked: TypeAlias = dict[int, NDArray[np.uint64]]  # for some seats, a holding for each deal

POPULATION = 2048
_DEALS_AT_ONCE = 1 << 14  # where they are independent
_CHEAP_PICKS = 200  # for one deal: below this, stages cost more than they save
_ENOUGH_FITS = 4  # for a deal to find, on average
_VARIED = 16  # a population is varied if it is as if it descended evenly from this many deals
_MOST_STIRS = 64
_STIRS_IF_VARIED = 0.1


class Stage(NamedTuple):
    """How one range is added to a population."""

    seat: int
    looks: int  # in how many of the range's windows
    usual: float  # what a deal found there in the trial
    chance: float  # that a holding fitted, in the trial


@dataclass(frozen=True)
class DealPlan:
    """How to deal the ranges of a spot. Seats on `random` take what is left, in the core."""

    spot: Spot
    seats: tuple[int, ...]
    picks: float  # for each deal, if every clash starts it again
    stages: tuple[Stage, ...] = ()  # with these, the deals of a batch depend on each other
    variety: float = 1  # of the trial's ancestors, as a share of its population
    # Far below 1 where a range's heavy holdings were all blocked. Then deals that start with a
    # holding as light as this matter too, and a population must be large to have some.
    least_share: float = 1

    @property
    def stirs(self) -> int:
        """Rounds of stirring after each stage: the more, the more alike the deals would be."""
        return min(_MOST_STIRS, int(_STIRS_IF_VARIED / self.variety))

    @property
    def batch(self) -> int:
        """The most deals that are made at a time."""
        return POPULATION if self.stages else _DEALS_AT_ONCE

    def population(self, deals: int) -> int:
        """A population from which to take this many deals, and large enough to be varied."""
        varied = _VARIED / max(min(self.variety, self.least_share), _VARIED / POPULATION)
        return max(deals, ceil(varied))

    def steps(self, deals: int) -> float:
        """About how many nanoseconds it takes to make a batch."""
        if not self.stages:
            return 3 * deals * self.picks
        stirring = 15 * self.stirs * len(self.stages)
        each = sum(50 + 75 * stage.looks + stirring for stage in self.stages)
        return 2e5 + each * self.population(deals)

    def deal(self, deals: int, seeds: Iterator[bytes]) -> tuple[Picked, float]:
        """A batch, and the weight of each of its deals, which is 0 if none was found."""
        ranges = [self.spot.holdings(self.spot.seats[seat]) for seat in self.seats]
        if not self.stages:
            picked = pick_deals([each.pile for each in ranges], deals, next(seeds))
            return dict(zip(self.seats, picked, strict=True)), 1.0
        population = Population(self.population(deals), self.spot.unseen, next(seeds))
        weight = 1.0
        for stage, holdings in zip(self.stages, ranges, strict=True):
            weight *= population.look(holdings.windows, stage.looks) / stage.usual
            if not weight:
                return {}, 0.0
            population.extend()
            population.stir(self.stirs)
        picked, _, last_share = population.take(deals)
        return dict(zip(self.seats, picked, strict=True)), weight * last_share


@lru_cache(maxsize=4)
def plan_for(spot: Spot) -> DealPlan:
    """Find a good order and method by trial, or refuse ranges that cannot all be dealt.

    The trials have a fixed seed, so the plan depends on the spot alone.
    """
    sizes = {
        place: len(spot.holdings(seat).masks)
        for place, seat in enumerate(spot.seats)
        if seat.range is not None and not _is_any_four(stored_weights(seat.range))
    }
    order = sorted(sizes, key=sizes.__getitem__)
    if len(order) < 2:
        return DealPlan(spot, tuple(order), len(order))
    seeds = (stream_seed(b"trial", stream) for stream in count())
    trials = []
    for _ in range(len(order)):
        trials.append(trial := _trial(spot, order, next(seeds)))
        if not trial.variety and len(trials) == 1:
            _check_supply(spot, order)
        if trial.variety * POPULATION >= _VARIED:
            break
        # Earlier seats take what the hardest one needs, so let its range choose first.
        hardest = spot.seats[min(trial.stages, key=lambda stage: stage.chance).seat].range
        order = sorted(order, key=lambda seat: spot.seats[seat].range != hardest)
    best = max(trials, key=lambda trial: trial.variety)
    if not best.variety:
        raise cannot_be_dealt("thousands of tries found no deal that fits them all")
    return best if best.picks > _CHEAP_PICKS else DealPlan(spot, best.seats, best.picks)


def _is_any_four(weights: NDArray[np.float64]) -> bool:
    return len(weights) != ALL_HANDS and bool(weights[1:].min() == weights.max())


def _trial(spot: Spot, order: list[int], seed: bytes) -> DealPlan:
    """Grow one population, looking as far as each range needs. Its variety is 0 if it dies."""
    population = Population(POPULATION, spot.unseen, seed)
    stages: list[Stage] = []
    least_share = lightest = 1.0
    for seat in order:
        holdings = spot.holdings(spot.seats[seat])
        windows, looks = holdings.windows, 1
        while (fits := population.look(windows, looks)) < _ENOUGH_FITS and looks < len(windows):
            looks = min(2 * looks, len(windows))
        stages.append(Stage(seat, looks, fits, fits * len(windows) / looks / windows.entries))
        if not fits:
            return DealPlan(spot, tuple(order), inf, tuple(stages), 0)
        least_share = min(least_share, max(lightest, population.extend()))
        lightest = min(lightest, float(holdings.weights.min()))
    _, ancestors, last_share = population.take(POPULATION)
    chance = prod(stage.chance for stage in stages) * last_share
    variety = POPULATION / int((np.bincount(ancestors) ** 2).sum())
    stages[-1] = stages[-1]._replace(usual=fits * last_share)
    picks = len(order) / chance if chance else inf
    return DealPlan(spot, tuple(order), picks, tuple(stages), variety, least_share)


def _check_supply(spot: Spot, places: list[int]) -> None:
    """Name the cause, where the ranges need more cards of a rank, or up to it, than there are."""
    groups = {}
    low_cards = 0
    for letter in LOW_TO_HIGH:
        groups[f"of rank {letter}"] = to_mask(letter + suit for suit in "cdhs")
        low_cards |= groups[f"of rank {letter}"]
        groups[f"from A to {letter}"] = low_cards
    holdings = [spot.holdings(spot.seats[place]).masks for place in places]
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
