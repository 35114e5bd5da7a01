"""Both players' strategies, and the nodes that show them."""

from __future__ import annotations

from typing import Any

from numpy.typing import NDArray

from .._core.solver.strategy import Strategy
from . import _judging
from ._node import Node
from ._rules import Floats, Line, Position
from ._tree import Memory, Tree


class Profile:
    """A tree, and the table of weights that goes with it."""

    doubt = 0.0  # in a node's ranges, every hand is thought to take every action this often

    def __init__(self, tree: Tree, table: NDArray[Any]) -> None:
        self.tree = tree
        self.strategy = Strategy(tree, table)
        self.tables = {"average": table}  # what a file holds

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.tree, *self.tables.values())

    def start(self, line: Line = ()) -> Node:
        spot = self.tree.spot
        return Node(self, line, spot.start, self.tree.root, spot.ranges)

    def node(self, line: Line, here: Position, memory: Memory, ranges: Floats) -> Node:
        return Node(self, line, here, memory, ranges)

    def action_values(self, node: Node) -> Floats:
        """By rank and action, what the actor takes from the pot, less what they still put in."""
        here = node._here
        assert here.actor is not None
        rows = _judging.winnings(
            self.tree, self.strategy, here, node._memory, node._ranges, (here.actor,), False, 1
        )
        put_in = here.stake + here.bets[here.actor] * self.tree.spot.bet_sizes[here.round]
        return rows[0, 1 : 1 + len(node.actions)].T + put_in
