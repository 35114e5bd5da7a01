"""A spot and its abstraction as plain data, for files and pickles, and back again."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from dataclasses import asdict, fields, replace
from typing import Any

import numpy as np

from ..hands import ALL_HANDS
from ._abstraction import Abstraction
from ._tree import Tree
from .arguments import read_spot
from .deck import RANKS
from .rules import DRAWS, WHOLE_HAND, BettingSpot, Floats

_MOST_ROUNDS_PAST_A_CUT = 2  # more would take too long to solve when they are reached


def describe_tree(tree: Tree) -> dict[str, Any]:
    """What a tree is built from, as plain data."""
    return {"spot": describe(tree.spot), "plan": asdict(tree.abstraction)}


def tree_from(described: Mapping[str, Any]) -> Tree:
    """The tree that `describe_tree` described."""
    spot = _spot_from(**described["spot"])
    abstraction = Abstraction(**described["plan"])
    _check_abstraction(abstraction, spot)
    return Tree(spot, abstraction)


def describe(spot: BettingSpot) -> dict[str, Any]:
    """A spot as plain data."""
    locks = [[list(line), chances.tolist()] for line, chances in spot.locks.items()]
    plain = {field.name: getattr(spot, field.name) for field in fields(spot)}
    holdings = [None if weights is None else _sparse(weights) for weights in spot.holdings]
    return plain | {"ranges": spot.ranges.tolist(), "locks": locks, "holdings": holdings}


def _sparse(weights: Floats) -> list[list[Any]]:
    """Weights by hand index, as the indices that have one and then their weights."""
    indices = np.flatnonzero(weights)
    return [indices.tolist(), weights[indices].tolist()]


def _dense(indices: list[int], given: list[float]) -> Floats:
    weights = np.zeros(ALL_HANDS)
    weights[indices] = given
    require(weights.min() >= 0 and 0 < weights.max() <= 1)
    return weights


def _spot_from(
    ranges: Any,
    locks: Any,
    earlier_draws: int = 0,
    last_drawn: Any = (0, 0),
    starts_with_draw: bool = False,
    holdings: Any = (None, None),
    **numbers: Any,
) -> BettingSpot:
    weights = np.array(ranges, float)
    start = "draw" if starts_with_draw else "bet"
    spot, _ = read_spot(np.pad(weights, [(0, 0), (1, 0)]), locks=None, start=start, **numbers)
    first_suits, second_suits = (None if given is None else _dense(*given) for given in holdings)
    require(np.allclose(weights.sum(axis=1), 1))
    first, second = last_drawn
    _require_among([earlier_draws], range(WHOLE_HAND - spot.draws + 1))
    _require_among([first, second], DRAWS)
    spot = replace(
        spot,
        ranges=weights,  # to the last bit, so that a solve goes on as it would have
        earlier_draws=earlier_draws,
        last_drawn=(first, second),
        holdings=(first_suits, second_suits),
    )
    for given, rows in locks:
        line, here = spot.read_line(given)
        chances = np.array(rows, float).reshape(RANKS, len(spot.actions(here)))
        require(((chances >= 0) & (chances <= 1)).all())
        spot.locks[line] = chances
    return spot


def _check_abstraction(abstraction: Abstraction, spot: BettingSpot) -> None:
    """The compiled code trusts a tree, so nothing but a sound abstraction may make one."""
    rounds = len(abstraction.starts)
    rounds_left_out = spot.draws + 1 - rounds
    require(rounds > 0 and 0 <= rounds_left_out <= _MOST_ROUNDS_PAST_A_CUT)
    require(not (rounds_left_out and spot.locks))
    for starts in abstraction.starts:
        _require_among(starts, range(RANKS))
        require(starts[0] == 0 and starts == sorted(set(starts)))
    require(len(abstraction.most_cards) == spot.draws)
    for limits in abstraction.most_cards:
        require(len(limits) == len(DRAWS))
        _require_among(limits, DRAWS[1:])


def _require_among(numbers: Iterable[object], allowed: Container[int]) -> None:
    """2.0 equals 2, but would fail as an index, perhaps long after the file was read."""
    require(all(type(number) is int and number in allowed for number in numbers))


def require(holds: object) -> None:
    """Stored data that fails a test is damaged. Its reader words the error."""
    if not holds:
        raise ValueError("damaged")
