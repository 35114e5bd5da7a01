"""A solved spot."""

from __future__ import annotations

from functools import cache, reduce
from pathlib import Path as _Path

import numpy as np

from . import _judging, _storage
from ._book import Book
from ._node import Node
from ._profile import Profile
from ._rules import Action, moves_in
from ._storage import Path, Progress

BOOK_FILE = _Path(__file__).with_name("book.zip")


class Solution:
    """A strategy for both players on every legal line, made by `badugi.solve` or `load`."""

    def __init__(self, profile: Profile, progress: Progress) -> None:
        spot = profile.tree.spot
        self._profile = profile
        self._progress = progress
        self.exploitability = progress.measured[-1][1]
        self.iterations = progress.measured[-1][0]
        self.target = progress.target
        self.value = progress.value or _judging.values(profile.tree, profile.strategy)
        self.range_names = progress.range_names
        self.draws = spot.draws
        self.pot = spot.pot
        self.small_bet = spot.small_bet
        self.big_bet = spot.big_bet
        self.cap = spot.cap

    def at(self, *line: Action) -> Node:
        """The node after a line of play, in which a number is how many cards were drawn."""
        return reduce(Node._after, moves_in(line), self._profile.start())

    def save(self, path: Path) -> None:
        """Write a file that `badugi.solver.load` reads. An older one stays until it is whole."""
        progress = self._progress._replace(value=self.value)
        _storage.write(path, self._profile.tree, progress, self._profile.tables)

    def __repr__(self) -> str:
        first, second = self.value
        value = f"value {first:.3f} and {second:.3f}"
        gap = f"exploitability {self.exploitability:.2g}"
        if self._profile.tree.is_book:
            return f"<Solution: a book, cut from one of {value}, {gap}>"
        return f"<Solution: {value}, {gap}{' with locks' * bool(self._profile.tree.spot.locks)}>"


def load(path: Path) -> Solution:
    """Read a saved solution, or the checkpoint of a solve."""
    with _storage.reading(path) as stored:
        tree = stored.tree
        if not tree.is_book:
            return Solution(Profile(tree, stored.table("average")), stored.progress)
        chances = stored.table("chances", np.zeros(tree.entries, np.uint8))
        values = np.frombuffer(stored.archive.read("values"), "<i2")
        _storage.require(stored.progress.value is not None)
        return Solution(Book(tree, chances, values), stored.progress)


@cache
def opening_book() -> Solution:
    """The whole hand at the usual stakes, at once. Past the second draw, `at` solves the rest."""
    return load(BOOK_FILE)
