"""The arrays with which `_core/solver/walker.pyx` plays a solution in the terms of `Tables`."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.solver.walker import Outcome, Walker, choose
from ..batch import all_hands, playing_many
from ..errors import BadugiError
from ..game.tables import CALL, FOLD, STAND_PAT
from ..solver.deck import HEIGHTS
from ..solver.playing import StrategyTable
from ..solver.rules import DRAWS
from .features import feature_count, parts_of

Turns = NDArray[np.void]

# As in walker.pyx, which says what the names mean.
_MARK = np.dtype([("first_feature", "i4"), ("choices", "i4"), ("first_action", "i4")])
TURN = np.dtype(
    [
        ("weights", "f4", len(DRAWS)),
        ("hand", "i4"),
        ("cut", "i4"),
        ("moves", "i2"),
        ("first_action", "u1"),
        ("outcome", "u1"),
    ]
)
_FAULTS = {
    Outcome.BAD_HAND: "its hand is not four features of 1 among zeros",
    Outcome.BAD_LINE: "its draws and bets do not lead to the turn that it shows",
}


def walker_for(table: StrategyTable) -> Walker:
    spot = table.tree.spot
    numbers: NDArray[Any] = np.arange(feature_count(2, spot.cap))[None]
    features = parts_of(numbers)
    marks = []
    for here in table.tree.positions:
        actions, number = spot.actions(here), spot.earlier_draws + here.round
        if here.drawing:
            first_action = STAND_PAT
            first_feature = features.draws[0, number, here.actor, 0]
        else:
            first_action = FOLD if "fold" in actions else CALL
            first_feature = features.bets[0, number, int(max(here.bets)), here.actor, first_action]
        marks.append((first_feature, len(actions), first_action))
    return Walker(table.tree, table.weights, table.first, np.array(marks, _MARK))


def check_outcomes(turns: Turns) -> None:
    """Refuse the first turn that no table could give."""
    is_bad = turns["outcome"] >= Outcome.BAD_HAND.value
    if is_bad.any():
        row = int(is_bad.argmax())
        cause = _FAULTS[Outcome(turns["outcome"][row])]
        raise BadugiError(f"row {row}: no table gives this observation: {cause}")


def actions_for(
    turns: Turns, randoms: NDArray[np.float64], legal: NDArray[np.bool_]
) -> NDArray[np.int64]:
    """An action for each turn, by its weights and a number from 0 up to 1."""
    actions = np.empty(len(turns), np.int64)
    allowed = np.ascontiguousarray(legal).view(np.uint8)
    row = choose(turns, randoms, discard_table(), allowed, actions)
    if row >= 0:
        raise BadugiError(f"row {row}: the legal actions are not those of the observation's turn")
    return actions


@cache
def discard_table() -> NDArray[np.uint8]:
    """By hand index and cards to draw, a bit for each place that is thrown.

    A draw keeps the lowest cards that play.
    """
    hands = all_hands()
    heights = HEIGHTS.astype(np.uint8)[hands]
    heights[~playing_many(hands)] = HEIGHTS.max() + 1
    highest_first = np.argsort(heights, axis=1, kind="stable")[:, ::-1].astype(np.uint8)
    table = np.zeros((len(hands), len(DRAWS)), np.uint8)
    table[:, 1:] = (1 << highest_first).cumsum(axis=1, dtype=np.uint8)
    return table
