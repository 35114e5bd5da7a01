"""A solution of the whole hand as a bot."""

from __future__ import annotations

import math
import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import BadugiError, count_of, naming, printable
from ..solver import Solution, load, opening_book
from ..solver.playing import book_in, stored_table
from ..solver.solution import spot_of
from ._solved_subgames import walk_subgames
from ._solved_walk import TURN, Turns, actions_for, check_outcomes, walker_for
from .asking import Bot, generator_from
from .features import read_turns, table_of


def solved(
    solution: Solution | str | os.PathLike[str] | None = None, seed: int | None = None
) -> Bot:
    """Make a heads-up bot that plays a solution of the whole hand.

    It takes each action with the chance that ``solution.at(line).advice(cards)`` gives, and throws
    the same cards. Where `legal` forbids a raise, as when a stack runs out, it calls instead.

    A book solves the rest of a hand when a line first passes its second draw, which takes up to
    some tenths of a second. All the bots of one book share the answers, in at most 256 MB. A whole
    solution has nothing to solve, and is far quicker.

    Parameters
    ----------
    solution : Solution, str or os.PathLike, optional
        A solution or its file, by default the opening book. It must have three draws, no antes,
        and a big bet of twice the small bet, in any chips. The bot plays at tables of its cap.
    seed : int, optional
        Bots of one seed give the same answers to the same calls.

    Returns
    -------
    Bot
        It raises `BadugiError` for a turn at another kind of table, or one that cannot come about.

    Raises
    ------
    BadugiError
        If the solution is of another game, its file cannot be read, or the seed is negative.
    TypeError
        For an argument of the wrong type.

    Examples
    --------
    >>> from badugi import bots
    >>> from badugi.game import Tables
    >>> tables = Tables(5, seed=1)
    >>> bots.solved(seed=1)(tables.observe(), tables.legal).tolist()
    [0, 2, 2, 1, 2]
    """
    random = generator_from(seed)
    if isinstance(solution, str | os.PathLike):
        loaded = load(solution)
        with naming(printable(os.fspath(solution))):
            return Solved(loaded, random)
    if solution is not None and not isinstance(solution, Solution):
        raise TypeError(f"solution must be a Solution or a path, not {type(solution).__name__}")
    return Solved(solution, random)


class Solved:
    """The bot that `solved` makes. `players` and `cap` tell the table that it plays at."""

    players = 2

    def __init__(self, solution: Solution | None, random: np.random.Generator) -> None:
        self.__name__ = "solved"
        self._given = solution
        self._random = random
        solution = opening_book() if solution is None else solution
        _check_game(solution)
        self.cap = solution.cap
        self._walker = walker_for(stored_table(solution))
        self._book = book_in(solution)

    def __call__(
        self, observations: NDArray[np.uint8], legal: NDArray[np.bool_]
    ) -> NDArray[np.int64]:
        observations, legal = read_turns(observations, legal)
        turns = self.look_up(observations)
        return actions_for(turns, self._random.random(len(turns)), legal)

    def __reduce__(self) -> tuple[Any, ...]:
        return Solved, (self._given, self._random)

    def look_up(self, observations: NDArray[np.uint8]) -> Turns:
        """Each turn's weights for its choices."""
        players, cap = table_of(observations.shape[1])
        if (players, cap) != (self.players, self.cap):
            raise BadugiError(
                f"this solution is for 2 players and a cap of {self.cap}, but the table has "
                f"{players} players and a cap of {cap}"
            )
        observations = np.ascontiguousarray(observations)
        turns = np.zeros(len(observations), TURN)
        self._walker.walk(observations, np.arange(len(turns), dtype=np.intp), turns)
        check_outcomes(turns)
        if self._book is not None:
            walk_subgames(self._book, observations, turns)
            check_outcomes(turns)
        return turns


def _check_game(solution: Solution) -> None:
    """Refuse a solution of any game but that of `Tables`."""
    spot = spot_of(solution)
    if not spot.has_blinds:
        start = "at a draw" if spot.starts_with_draw else "after the deal"
        cause = f"starts {start}, with {count_of(spot.draws, 'draw')} to come"
    elif spot.pot:
        cause = f"has antes of {spot.pot:g} in the pot"
    elif not math.isclose(spot.big_bet, 2 * spot.small_bet):
        cause = f"has bets of {spot.small_bet:g} and {spot.big_bet:g}"
    else:
        return
    raise BadugiError(
        f"a bot plays the whole hand, with no antes and a big bet of twice the small bet, and this "
        f"solution {cause}. Make one with: badugi solve --draws 3 --target 0.01 --save FILE"
    )
