"""A solved spot."""

from __future__ import annotations

import os
from dataclasses import replace
from functools import cache, reduce
from pathlib import Path
from typing import Any

from . import _best_response, _pickling, _storage
from ._kinds import profile_of
from ._profile import Profile
from ._safe_book import SafeBook
from ._storage import Progress
from ._storage import check_writable as check_writable
from ._tree import Tree
from .node import Node
from .rules import BettingSpot, moves_in

BOOK_FILE = Path(__file__).with_name("book.zip")
BOOK_CAP = 4  # known without opening the file


class Solution:
    """A strategy for both players on every legal line, made by `badugi.solve` or `load`.

    Attributes
    ----------
    value : tuple of float
        For each player, what they take from the pot less what they still put in, blinds included.
        The two sum to `pot`.
    exploitability : float
        The mean of what the two players could gain by a best response, in chips a hand. A book
        that was saved by version 0.1 has the figure, and the `value`, of the solution that it was
        cut from.
    iterations : int
        How long the solve ran.
    target : float
        The exploitability that was asked for.
    range_names : tuple of str
        Each player's range, as text.
    draws, cap : int
        As they were given to `badugi.solve`.
    pot, small_bet, big_bet : float
        As they were given to `badugi.solve`.

    Examples
    --------
    >>> import badugi
    >>> solution = badugi.solve(("432A, KQJT", "9876"), draws=0, pot=4, target=0.001)
    >>> [round(value, 2) for value in solution.value]
    [2.67, 1.33]
    """

    def __init__(self, profile: Profile, progress: Progress) -> None:
        spot = profile.tree.spot
        self._spot = spot
        self._profile = profile
        self._progress = progress
        self.exploitability = progress.measured[-1][1]
        self.iterations = progress.measured[-1][0]
        self.target = progress.target
        self.value = progress.value or _best_response.values(profile.tree, profile.strategy)
        self.range_names = progress.range_names
        self.draws = spot.draws
        self.pot = spot.pot
        self.small_bet = spot.small_bet
        self.big_bet = spot.big_bet
        self.cap = spot.cap

    def at(self, *line: str | int) -> Node:
        """The node after a line of play.

        Parameters
        ----------
        *line : str or int
            The moves from the start of the spot, such as ``"check", "bet", "call", 1, 0``. A number
            is how many cards were drawn. One text may hold several moves, and they may be short,
            as in ``"x b c 1 pat"``.

        Returns
        -------
        Node
            Who acts there, what each rank does, and what that is worth.

        Raises
        ------
        BadugiError
            If a move is not legal. The message names those that are.

        Examples
        --------
        >>> import badugi
        >>> badugi.solve(draws=0, pot=4).at("check", "bet").actions
        ('fold', 'call', 'raise')
        """
        return reduce(Node._after, moves_in(line), Node(self._profile.start()))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file that `badugi.solver.load` reads.

        Parameters
        ----------
        path : str or os.PathLike
            The file. An older one stays until the new one is whole.

        Raises
        ------
        BadugiError
            If the file cannot be written.
        """
        progress = self._progress._replace(value=self.value)
        _storage.write(path, self._profile.tree, progress, self._profile.tables)

    def __getstate__(self) -> dict[str, Any]:
        return _pickling.pack_solution(self._profile, self._progress._replace(value=self.value))

    def __setstate__(self, state: dict[str, Any]) -> None:
        Solution.__init__(self, *_pickling.unpack_solution(state))

    def __repr__(self) -> str:
        first, second = self.value
        value = f"value {first:.3f} and {second:.3f}"
        gap = f"exploitability {self.exploitability:.2g}"
        if not is_measured(self):
            return f"<Solution: a book, cut from one of {value}, {gap}>"
        if is_book(self):
            return f"<Solution: a book of {value}, {gap}>"
        return f"<Solution: {value}, {gap}{' with locks' if self._spot.locks else ''}>"


def load(path: str | os.PathLike[str]) -> Solution:
    """Read a saved solution, or the checkpoint of a solve.

    Parameters
    ----------
    path : str or os.PathLike
        A file from `Solution.save`, or from the `checkpoint` of `badugi.solve`.

    Returns
    -------
    Solution

    Raises
    ------
    BadugiError
        If the file is missing, cut off, damaged, of another kind or from a newer version, or if
        there is too little memory for it.

    Examples
    --------
    >>> import badugi, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "spot.zip")
    ...     badugi.solve(draws=0, pot=4).save(path)
    ...     load(path).pot
    4.0
    """
    with _storage.reading(path) as stored:
        return Solution(profile_of(stored.tree, stored.strategy_tables()), stored.progress)


@cache
def opening_book() -> Solution:
    """The whole hand, solved already, for blinds of 0.5 and 1, bets of 1 and 2 and a cap of 4.

    Past the second draw, `Solution.at` solves the rest of the hand, in a fraction of a second.

    Returns
    -------
    Solution
        Its `value` and `exploitability` are those of the strategy that `Solution.at` gives.

    Examples
    --------
    >>> choices = opening_book().at().advice("As 2h 3d Kd")
    >>> max(choices, key=lambda choice: choice.chance).action
    'raise'
    """
    return load(BOOK_FILE)


def book_for(small_bet: float) -> Solution:
    """The opening book's play, with every amount in proportion to this small bet."""
    book = opening_book()
    if small_bet == book.small_bet:
        return book
    spot = replace(book._spot, small_bet=small_bet, big_bet=2 * small_bet)
    tree = Tree(spot, book._profile.tree.abstraction)
    progress = book._progress._replace(
        target=small_bet * book.target,
        measured=[(done, small_bet * reached) for done, reached in book._progress.measured],
        value=(small_bet * book.value[0], small_bet * book.value[1]),
    )
    return Solution(profile_of(tree, book._profile.tables), progress)


def spot_of(solution: Solution) -> BettingSpot:
    """What was solved."""
    return solution._spot


def is_book(solution: Solution) -> bool:
    """Whether a solution holds the first rounds alone, and solves the rest when it is reached."""
    return solution._profile.tree.is_book


def is_measured(solution: Solution) -> bool:
    """Whether `value` and `exploitability` are those of the strategy that `at` gives.

    A book of format 1 has those of the solution that it was cut from.
    """
    return not is_book(solution) or isinstance(solution._profile, SafeBook)
