"""Both players' strategies, and the walk along a line of play through them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.solver.strategy import Strategy
from .._system.caching import cached_property
from ._best_response import CutValues, winnings
from ._tree import MOST_ACTIONS, Cursor, Tree
from .deck import RANKS, ROW, after_draw, dealt, may_draw
from .rules import Action, BettingSpot, Floats, Line, Position


class Profile:
    """A strategy for each player: a tree, and the table of weights that goes with it."""

    # In the ranges after an action, every hand is thought to take it at least this often.
    probability_floor = 0.0

    def __init__(self, tree: Tree, table: NDArray[Any]) -> None:
        self.tree = tree
        self.weights = table
        self.strategy = Strategy(tree, table)
        self.tables = {"average": table}  # what a file holds

    def start(self, line: Line = ()) -> PublicState:
        """The first turn. The rest of a hand, solved apart, is told the `line` that led to it."""
        spot = self.tree.spot
        return PublicState(self, line, spot.start, self.tree.root, spot.ranges)

    def arrive(self, state: PublicState) -> PublicState:
        """The state that a move has led to. Past its cut, a book gives one of another profile."""
        return state

    def action_values(self, state: PublicState) -> Floats:
        """By rank and action, what the actor takes from the pot, less what they still put in."""
        return self.walk_actions(state)

    def walk_actions(self, state: PublicState, cut_values: CutValues | None = None) -> Floats:
        """`action_values`, by a walk over all that may follow."""
        here = state.position
        assert here.actor is not None
        start = here, state.cursor, state.ranges
        rows = winnings(
            self.tree, self.strategy, *start, here.actor, best=False, cut_values=cut_values
        )
        put_in = here.stake + here.bets[here.actor] * state.spot.bet_sizes[here.round]
        return rows[1 : 1 + len(state.actions)].T + put_in


@dataclass(frozen=True, eq=False)
class PublicState:
    """What both players know after a line of play. In its arrays, rank 1 is at place 0."""

    profile: Profile
    line: Line
    position: Position
    cursor: Cursor
    ranges: Floats  # (2, ranks), each summing to 1

    @property
    def spot(self) -> BettingSpot:
        """The spot whose rounds `position` counts. Past a book's cut it is the rest of the hand."""
        return self.profile.tree.spot

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        return self.spot.actions(self.position)

    @property
    def tried(self) -> tuple[Action, ...]:
        """The actions that the solver considered: all of them, but for the largest draws."""
        return self.actions and self.actions[: self.profile.tree.action_count(self.cursor)]

    @cached_property
    def strategy(self) -> Floats:
        """By rank and action, the chance that it is taken."""
        here = self.position
        rows = np.zeros((MOST_ACTIONS, ROW), np.float32)
        if here.actor is not None:
            self.profile.strategy.read(self.cursor, here.actor, here.round, rows)
        chances = rows[: len(self.actions), :RANKS].T.astype(float)
        chances /= chances.sum(axis=1, keepdims=True)
        return chances

    def action_values(self) -> Floats:
        """By rank and action, what the actor takes from the pot, less what they still put in.

        So a fold is worth 0. A draw of fewer cards than a rank lacks has NaN.
        """
        if not self.actions:
            return np.zeros((RANKS, 0))
        values = self.profile.action_values(self)
        if self.position.drawing:
            values[~may_draw().T] = np.nan
        elif self.actions[0] == "fold":
            values[:, 0] = 0
        return values

    def after(self, action: Action) -> PublicState:
        """The state after one of `actions`."""
        return self.profile.arrive(self.step(action))

    def step(self, action: Action) -> PublicState:
        """The state after one of `actions` in this same profile, which may be a book's cut."""
        choice = self.actions.index(action)
        ranges = self.ranges.copy()
        ranges[self.position.actor] = self._range_after(choice)
        position = self.spot.after(self.position, action)
        cursor = self.profile.tree.after(self.cursor, choice)
        return PublicState(self.profile, (*self.line, action), position, cursor, ranges)

    def _range_after(self, choice: int) -> Floats:
        here = self.position
        before = self.ranges[here.actor]
        legal = may_draw()[choice] if here.drawing else 1
        held: Floats = before * (self.strategy[:, choice] + self.profile.probability_floor * legal)
        # An action that the range never takes says nothing of it, but that the action was legal.
        if not held.any():
            held = before * legal
        if not held.any():
            held = dealt() * legal
        if here.drawing:
            held = after_draw(held, choice, self.spot.earlier_draws + here.round)
        held /= held.sum()
        return held
