"""A book that solves the rest of a hand safely, from the values that it holds at each cut."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._system.caching import cached_property
from ._abstraction import Abstraction, typical_ranges
from ._book import Book, Subgame
from ._draw_matrices import Draw, draws_of
from ._profile import Profile, PublicState
from ._resolving import resolve
from ._tree import CUT, Tree, bucket_of
from .rules import Floats

CUT_VALUE_STEPS = 4096  # to the tree's unit, which no value exceeds
MOST_ITERATIONS = 2000


class SafeBook(Book):
    """A book of format 2, which has three more tables.

    - `rest_buckets`: for each round past the cut, 1 for each rank at which a bucket starts.
    - `cut_values`: by cut, player and bucket, what that hand wins from there on in the whole
      solution, less what the bucket before it wins.
    - `iterations`: by cut and player, how long that player's re-solve runs.

    A re-solve depends on nothing but its cut and its player. So the book is one fixed strategy,
    whose exploitability can be measured.
    """

    probability_floor = 0.0

    def __init__(
        self,
        tree: Tree,
        chances: NDArray[np.uint8],
        values: NDArray[np.int16],
        rest_buckets: NDArray[np.uint8],
        cut_values: NDArray[np.int16],
        iterations: NDArray[np.uint16],
    ) -> None:
        super().__init__(tree, chances, values)
        self.tables |= {
            "rest_buckets": rest_buckets,
            "cut_values": cut_values,
            "iterations": iterations,
        }
        self.rest_abstraction = Abstraction(
            starts=[np.flatnonzero(row).tolist() for row in rest_buckets],
            most_cards=tree.abstraction.most_cards[tree.rounds :],
            narrow=True,
        )
        self._rest_table = lru_cache(16)(self._solve_for_both)
        self._state_after = lru_cache(32)(self._follow)

    def arrive(self, state: PublicState) -> PublicState:
        if state.cursor.decision != CUT:
            return state
        table = self._rest_table(state.cursor.cut)
        return Profile(self.rest_tree(state.cursor.cut, state.ranges), table).start(state.line)

    def subgame_at(self, cut: int, draws: Sequence[int], player: int) -> Subgame:
        return Subgame(cut, (), player)

    def solve_subgame(self, subgame: Subgame) -> tuple[Tree, NDArray[Any]]:
        rest = self.rest_tree(subgame.cut)
        return rest, self.solve_for(subgame.player, subgame.cut, rest)

    def rest_tree(self, cut: int, ranges: Floats | None = None) -> Tree:
        """The tree of the rest of the hand, by default with the ranges of the cut's own line."""
        state = self._state_after(self.tree.choices_to(cut))
        first_drew, second_drew = state.line[-2:]
        spot = replace(
            self.tree.spot,
            ranges=state.ranges if ranges is None else ranges,
            draws=self.tree.spot.draws - self.tree.rounds,
            pot=2 * state.position.stake,
            earlier_draws=self.tree.rounds,
            last_drawn=(int(first_drew), int(second_drew)),
            starts_with_draw=False,
        )
        return Tree(spot, self.rest_abstraction)

    def solve_for(self, player: int, cut: int, rest: Tree) -> NDArray[Any]:
        """A table for the cut's own `rest_tree`, whose part for this player is what they play."""
        opponents_values = self._values_by_bucket(1 - player, [cut])[0]
        iterations = int(self.tables["iterations"][cut, player])
        return resolve(rest, self.rest_draws, player, opponents_values, iterations)

    def values_at_cuts(self, player: int, cuts: list[int]) -> Floats:
        """By cut and rank, what a player wins from there on in the whole solution, in chips."""
        return self._values_by_bucket(player, cuts)[:, bucket_of(self.rest_abstraction.starts[0])]

    @cached_property
    def rest_draws(self) -> list[Draw]:
        """The draws past the cut, which every re-solve shares."""
        rounds = self.tree.rounds
        return draws_of(self.rest_abstraction, typical_ranges(self.tree.spot)[rounds:], rounds)

    def _later_values(self, state: PublicState) -> Floats:
        assert state.position.actor is not None
        return self.walk_actions(state, partial(self.values_at_cuts, state.position.actor))

    def _values_by_bucket(self, player: int, cuts: list[int]) -> Floats:
        steps = self.tables["cut_values"][cuts, player].cumsum(axis=1)
        chips: Floats = steps * (self.tree.unit / CUT_VALUE_STEPS)
        return chips

    def _solve_for_both(self, cut: int) -> NDArray[Any]:
        rest = self.rest_tree(cut)
        return joined(rest, self.solve_for(0, cut, rest), self.solve_for(1, cut, rest))

    def _follow(self, choices: tuple[int, ...]) -> PublicState:
        if not choices:
            return self.start()
        before = self._state_after(choices[:-1])
        return before.step(before.actions[choices[-1]])


def joined(tree: Tree, first: NDArray[Any], second: NDArray[Any]) -> NDArray[Any]:
    """One table, of player 0's part of the first and player 1's part of the second."""
    border = tree.root.offsets[1]
    return np.concatenate([first[:border], second[border:]])
