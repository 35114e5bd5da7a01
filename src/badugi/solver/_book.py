"""A book: a solution's first rounds. The rest of a hand is solved when it is reached."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._abstraction import abstraction_for
from ._profile import Profile, PublicState
from ._tables import new_tables
from ._training import Trainer
from ._tree import CUT, Tree
from .deck import RANKS
from .rules import Floats, Line, Position

VALUE_STEPS = 256  # to a small bet
_REST_BUCKETS = (320, 160)
_REST_ITERATIONS = 100


class Subgame(NamedTuple):
    """All that one player's strategy past a cut depends on."""

    cut: int
    draws: tuple[int, ...]  # the cards taken at each turn to draw before it, where they matter
    player: int


class Book(Profile):
    """A book of format 1, which solves the rest on trust in the ranges that reach it.

    `chances` has the tree's layout. `values` has, for each of `first_round_turns`, a row of ranks
    for each action: each rank's value less that of the rank before.
    """

    # Rounding hides rare actions, and the rest must be solved for every hand.
    probability_floor = 1e-3

    def __init__(self, tree: Tree, chances: NDArray[np.uint8], values: NDArray[np.int16]) -> None:
        super().__init__(tree, chances.astype(np.float32))
        self.tables = {"chances": chances, "values": values}
        self._rest_on_trust = lru_cache(16)(self._solve_on_trust)
        rows = values.reshape(-1, RANKS).cumsum(axis=1) * (tree.spot.small_bet / VALUE_STEPS)
        self._first_values: dict[Line, Floats] = {}
        for line, actions in first_round_turns(tree):
            self._first_values[line], rows = rows[:actions].T, rows[actions:]

    def arrive(self, state: PublicState) -> PublicState:
        if state.cursor.decision != CUT:
            return state
        rest = self._rest_on_trust(2 * state.position.stake, state.ranges.tobytes())
        return rest.start(state.line)

    def subgame_at(self, cut: int, draws: Sequence[int], player: int) -> Subgame:
        """Name what a player solves at a cut.

        The tree treats a large draw as a smaller one, so lines with different `draws` can share a
        cut. Their ranges differ, and a solve on trust depends on them.
        """
        return Subgame(cut, tuple(draws), player)

    def solve_subgame(self, subgame: Subgame) -> tuple[Tree, NDArray[Any]]:
        """A tree, and a table whose part for the subgame's player is what `arrive` gives them."""
        state, draws = self.start(), iter(subgame.draws)
        for choice in self.tree.choices_to(subgame.cut):
            state = state.after(next(draws) if state.position.drawing else state.actions[choice])
        return state.profile.tree, state.profile.weights

    def action_values(self, state: PublicState) -> Floats:
        if state.line in self._first_values:
            return self._first_values[state.line].copy()
        return self._later_values(state)

    def _later_values(self, state: PublicState) -> Floats:
        return np.full((RANKS, len(state.actions)), np.nan)

    def _solve_on_trust(self, pot: float, ranges: bytes) -> Profile:
        whole = self.tree.spot
        spot = replace(
            whole,
            ranges=np.frombuffer(ranges).reshape(2, RANKS),
            draws=whole.draws - self.tree.rounds,
            pot=pot,
            earlier_draws=self.tree.rounds,
        )
        tree = Tree(spot, abstraction_for(spot, _REST_BUCKETS))
        regrets, average = new_tables(tree, 2)
        deque(Trainer(tree, regrets, average, 1).run(0, _REST_ITERATIONS), 0)
        return Profile(tree, average)


def first_round_turns(tree: Tree) -> Iterator[tuple[Line, int]]:
    """Each line that leads to a turn before the first draw is over, and how many actions it has."""
    spot = tree.spot
    waiting: list[tuple[Line, Position]] = [((), spot.start)]
    while waiting:
        line, here = waiting.pop()
        if here.actor is not None and here.round == 0:
            actions = spot.actions(here)
            yield line, len(actions)
            waiting += [((*line, action), spot.after(here, action)) for action in reversed(actions)]


def first_round_rows(tree: Tree) -> int:
    """How many rows of ranks a book's `values` has."""
    return sum(actions for _, actions in first_round_turns(tree))
