"""Past a book's cut: solving the subgames that some turns are in, and keeping the answers."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import count
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from .._arguments import thread_count
from .._core.solver.walker import Outcome, Walker
from .._system.threads import share
from ..solver.playing import Book, Subgame, solved_table
from ._solved_walk import Turns, walker_for
from .asking import THREADS
from .features import parts_of

MOST_BYTES = 256_000_000  # for each book: about 1,700 of the opening book's subgames


@dataclass
class _Answer:
    walker: Walker
    last_used: int


class Answers:
    """Solved subgames, of which those unused for longest make room for new ones.

    The lines that come often then stay. They are also the slowest to solve, since a book gives
    them the most iterations.

    There is no lock for a fork to leave held: a dict's own operations are atomic, and loops run
    over a copy. At worst, two threads both solve a subgame, and get the same answer.
    """

    def __init__(self) -> None:
        self._kept: dict[Subgame, _Answer] = {}
        self._clock = count()

    def __len__(self) -> int:
        return len(self._kept)

    @property
    def nbytes(self) -> int:
        return sum(answer.walker.nbytes for answer in self._kept.copy().values())

    def clear(self) -> None:
        self._kept.clear()

    def get(self, subgame: Subgame) -> Walker | None:
        answer = self._kept.get(subgame)
        if answer is None:
            return None
        answer.last_used = next(self._clock)
        return answer.walker

    def keep(self, subgame: Subgame, walker: Walker) -> None:
        self._kept[subgame] = _Answer(walker, next(self._clock))
        kept = self._kept.copy()
        excess = sum(answer.walker.nbytes for answer in kept.values()) - MOST_BYTES
        while excess > 0:
            oldest = min(kept, key=lambda key: kept[key].last_used)
            excess -= kept.pop(oldest).walker.nbytes
            self._kept.pop(oldest, None)


_ANSWERS: WeakKeyDictionary[Book, Answers] = WeakKeyDictionary()


def answers_of(book: Book) -> Answers:
    """All the bots of one book share these, for as long as the book lasts."""
    return _ANSWERS.setdefault(book, Answers())


def walk_subgames(book: Book, observations: NDArray[np.uint8], turns: Turns) -> None:
    """Walk on from each turn that has come to a cut."""
    answers = answers_of(book)

    def solve_and_walk(subgame: Subgame, rows: NDArray[np.intp]) -> None:
        walker = walker_for(solved_table(book, subgame))
        answers.keep(subgame, walker)
        walker.walk(observations, rows, turns)

    # The answers in hand are used first, so that no solve can push out one that is about to be.
    solves = []
    for subgame, listed in _rows_by_subgame(book, observations, turns).items():
        rows = np.array(listed, np.intp)
        if (walker := answers.get(subgame)) is not None:
            walker.walk(observations, rows, turns)
        else:
            solves.append(partial(solve_and_walk, subgame, rows))
    if solves:
        share(solves, min(thread_count(THREADS.get()), len(solves)))


def _rows_by_subgame(
    book: Book, observations: NDArray[np.uint8], turns: Turns
) -> dict[Subgame, list[int]]:
    rows = np.flatnonzero(turns["outcome"] == Outcome.AT_A_CUT.value)
    if not len(rows):
        return {}
    parts = parts_of(observations)
    cuts = turns["cut"][rows].tolist()
    draws = parts.draws[rows, : book.tree.rounds].argmax(axis=3).reshape(len(rows), -1).tolist()
    seats = parts.seat[rows].argmax(axis=1).tolist()
    groups = defaultdict(list)
    for row, subgame in zip(rows.tolist(), map(book.subgame_at, cuts, draws, seats), strict=True):
        groups[subgame].append(row)
    return groups
