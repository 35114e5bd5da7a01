"""A book: a whole hand's solution up to the second draw. The rest is solved when it is reached."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ._deck import RANKS
from ._memory import new_tables
from ._node import Node
from ._plan import plan_for
from ._profile import Profile
from ._rules import Floats, Line, Position
from ._training import Trainer
from ._tree import BOOK_ROUNDS, Memory, Tree

_STEPS = (64, 16)  # for each round: a chance is a whole number of parts in this many
_VALUE_STEPS = 256  # to a small bet
_REST_BUCKETS = (320, 160)
_REST_ITERATIONS = 100


class Book(Profile):
    """`chances` has the tree's layout. `values` has, for each decision before the first draw is
    over, a row of ranks for each action: each rank's value less that of the rank before."""

    doubt = 1e-3  # rounding hides rare actions, and the rest must be solved for every hand

    def __init__(self, tree: Tree, chances: NDArray[np.uint8], values: NDArray[np.int16]) -> None:
        super().__init__(tree, chances.astype(np.float32))
        self.tables = {"chances": chances, "values": values}
        self._rest = lru_cache(16)(self._solve_rest)
        rows = values.reshape(-1, RANKS).cumsum(axis=1) * (tree.spot.small_bet / _VALUE_STEPS)
        turns = list(_turns(self.start(), 1))
        ends = np.cumsum([len(node.actions) for node in turns])
        self._values: dict[Line, Floats] = {
            node.line: rows[end - len(node.actions) : end].T
            for node, end in zip(turns, ends, strict=True)
        }

    def node(self, line: Line, here: Position, memory: Memory, ranges: Floats) -> Node:
        if here.round < BOOK_ROUNDS:
            return super().node(line, here, memory, ranges)
        return self._rest(2 * here.stake, ranges.tobytes()).start(line)

    def action_values(self, node: Node) -> Floats:
        return self._values.get(node.line, np.full((RANKS, len(node.actions)), np.nan)).copy()

    def _solve_rest(self, pot: float, ranges: bytes) -> Profile:
        whole = self.tree.spot
        spot = replace(
            whole,
            ranges=np.frombuffer(ranges).reshape(2, RANKS),
            draws=whole.draws - BOOK_ROUNDS,
            pot=pot,
            earlier_draws=BOOK_ROUNDS,
        )
        tree = Tree(spot, plan_for(spot, _REST_BUCKETS))
        regrets, average = new_tables(tree, 2)
        deque(Trainer(tree, regrets, average, 1).run(0, _REST_ITERATIONS), 0)
        return Profile(tree, average)


def cut(whole: Profile) -> Book:
    """The book of a whole hand that has no locks."""
    plan, spot = whole.tree.plan, whole.tree.spot
    tree = Tree(spot, replace(plan, starts=plan.starts[:BOOK_ROUNDS], narrow=False))
    chances = np.zeros(tree.entries, np.uint8)
    memories: dict[Line, Memory] = {(): tree.root}
    for node in _turns(whole.start(), BOOK_ROUNDS):
        assert node.actor is not None
        memory, number = memories[node.line], node._here.round
        decision = tree.decisions[memory.decision]
        count, width = decision["count"], decision["width"][node.actor]
        rows = chances[memory.at[node.actor] :][: count * width].reshape(count, width)
        starts = plan.starts[number]
        rows[:, : len(starts)] = np.rint(node.strategy[1:][starts, :count].T * _STEPS[number])
        memories |= {(*node.line, a): tree.after(memory, n) for n, a in enumerate(node.actions)}
    values = np.vstack([np.nan_to_num(node.ev[1:].T) for node in _turns(whole.start(), 1)])
    steps = np.diff(np.rint(values * (_VALUE_STEPS / spot.small_bet)), prepend=0)
    return Book(tree, chances, steps.astype(np.int16).ravel())


def _turns(node: Node, rounds: int) -> Iterator[Node]:
    """Each turn of the first rounds, from this one on. For more rounds than one, only
    those that the tree holds."""
    yield node
    count = node._profile.tree.decisions[node._memory.decision]["count"]
    for action in node.actions if rounds == 1 else node.actions[:count]:
        then = node._spot.after(node._here, action)
        if then.actor is not None and then.round < rounds:
            yield from _turns(node._after(action), rounds)
