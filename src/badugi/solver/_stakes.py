"""The opening book in the chips of another table."""

from __future__ import annotations

from dataclasses import replace

from ._book import Book
from ._solution import Solution, opening_book
from ._tree import Tree


def book_for(small_bet: float) -> Solution:
    """The same play, with every amount in proportion to this small bet."""
    book = opening_book()
    if small_bet == book.small_bet:
        return book
    tree, progress = book._profile.tree, book._progress
    spot = replace(tree.spot, small_bet=small_bet, big_bet=2 * small_bet)
    progress = progress._replace(
        target=small_bet * progress.target,
        measured=[(done, small_bet * reached) for done, reached in progress.measured],
        value=(small_bet * book.value[0], small_bet * book.value[1]),
    )
    return Solution(Book(Tree(spot, tree.plan), **book._profile.tables), progress)
