"""Safe re-solving: the rest of a hand for one player, against an opponent who may hold anything.

Solving the rest from the two ranges that reach it takes the opponent's range on trust, and one who
arrives with other hands wins. So the opponent gets a *gadget*: with any hand, they may take what
that hand was worth in the whole solution, or enter the subgame. The player's new strategy must
then hold every hand to its old value. This is from Burch, Johanson and Bowling, "Solving Imperfect
Information Games Using Decomposition" (2014).

Here a small part of the opponent's usual range always enters. That steadies a short solve, and
favours a strategy that is also good against the hands that really come. What it and the buckets
cost in safety is not assumed: `_measuring` finds it.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._draw_matrices import Draw
from ._tables import new_tables
from ._training import Trainer
from ._tree import Tree
from .rules import Floats

# The opponent's reach, in multiples of their usual range and of one that has every bucket alike.
_USUAL_ALWAYS = 0.3
_USUAL_BY_CHOICE = 2.0
_ANY_BY_CHOICE = 1.5

_FIRST_REGRET = 0.2  # in the tree's unit. It holds the first iterations near the usual range.

# As in _core/solver/sweeper.pyx, where regret matching+ makes the choice.
_FIELDS = "always", "by_choice", "leaving_value", "chance_to_enter", "enter_regret", "leave_regret"
_GADGET = np.dtype([(name, "f8") for name in _FIELDS])


def resolve(
    tree: Tree, draws: list[Draw], player: int, opponents_values: Floats, iterations: int
) -> NDArray[Any]:
    """A table whose part for this player is their strategy. The other part is of no use.

    `opponents_values` has what each of the opponent's buckets won in the whole solution, in chips.
    """
    regrets, average = new_tables(tree, 2)
    trainer = Trainer(tree, regrets, average, 1, draws)
    gadget, entering = first_gadget(trainer.ranges[1 - player], opponents_values / tree.unit)
    trainer.resolve(player, gadget, entering, iterations)
    return average


def first_gadget(
    usual_range: NDArray[np.float32], leaving_values: Floats
) -> tuple[NDArray[np.void], NDArray[np.float32]]:
    """The opponent's choice with each bucket, and the reach that enters: at first the usual one."""
    buckets = len(leaving_values)
    usual = usual_range[:buckets]
    always = _USUAL_ALWAYS * usual
    by_choice = _USUAL_BY_CHOICE * usual + _ANY_BY_CHOICE / buckets
    chance_to_enter = (usual - always) / by_choice

    gadget = np.zeros(buckets, _GADGET)
    gadget["always"], gadget["by_choice"] = always, by_choice
    gadget["leaving_value"] = leaving_values
    gadget["chance_to_enter"] = chance_to_enter
    gadget["enter_regret"] = _FIRST_REGRET * chance_to_enter
    gadget["leave_regret"] = _FIRST_REGRET * (1 - chance_to_enter)
    entering = np.zeros_like(usual_range)
    entering[:buckets] = always + by_choice * chance_to_enter
    return gadget, entering
