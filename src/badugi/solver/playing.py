"""A solution's tables as they are stored, for a bot that reads them a hand at a time."""

from __future__ import annotations

from typing import Any, NamedTuple

from numpy.typing import NDArray

from ._book import Book as Book
from ._book import Subgame as Subgame
from ._tree import Tree
from .solution import Solution


class StrategyTable(NamedTuple):
    """A tree, and the weights of its actions from entry `first` on."""

    tree: Tree
    weights: NDArray[Any]
    first: int = 0


def stored_table(solution: Solution) -> StrategyTable:
    """Both players' strategies, as far as any cut."""
    return StrategyTable(solution._profile.tree, solution._profile.weights)


def book_in(solution: Solution) -> Book | None:
    """What solves the subgames, if the solution has any."""
    return solution._profile if isinstance(solution._profile, Book) else None


def solved_table(book: Book, subgame: Subgame) -> StrategyTable:
    """The strategy of the subgame's player alone, solved now."""
    tree, weights = book.solve_subgame(subgame)
    border = tree.root.offsets[1]
    first, end = (0, border) if subgame.player == 0 else (border, tree.entries)
    return StrategyTable(tree, weights[first:end].copy(), first)
