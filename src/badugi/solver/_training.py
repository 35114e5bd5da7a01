"""Discounted CFR+: every line in every iteration, with a row of buckets at each decision."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.solver.sweeper import SPARE_ROWS_EACH, Sweeper
from .._system.scheduler import Threads
from ._abstraction import typical_ranges
from ._draw_matrices import Draw, draws_of
from ._tables import aligned_zeros
from ._tree import Tree
from .rules import DRAWS

_Row = NDArray[np.float32]

_TASK_ENTRIES = 100_000  # far more work than it takes to hand a task to a thread
_THREAD_ENTRIES = 500_000  # and to wake a thread
_UNBROKEN_ENTRIES = 10_000_000  # of a re-solve, between its chances to feel Ctrl-C
_RARE = 2e-4  # a line that the opponent plays less often is not swept in every iteration


class Trainer:
    """Improves two tables in place. The answer does not depend on the number of threads.

    `ranges` has each player's weights by bucket. Trainers of like trees may share their `draws`.
    """

    def __init__(
        self,
        tree: Tree,
        regrets: NDArray[Any],
        average: NDArray[Any],
        threads: int,
        draws: list[Draw] | None = None,
    ) -> None:
        spot = tree.spot
        self._entries = tree.entries
        row = max(tree.widths)
        starts = tree.abstraction.starts[0]
        self.ranges = np.zeros((2, row), np.float32)
        self.ranges[:, : len(starts)] = np.add.reduceat(spot.ranges, starts, axis=1)

        ways_to_the_draw = 1 if spot.starts_with_draw else 2 * spot.cap + 1
        most_branches = ways_to_the_draw * len(DRAWS) ** 2 if spot.draws else 1
        self._task_branches = max(1, most_branches * _TASK_ENTRIES // tree.entries)
        threads = min(threads, most_branches, ceil(tree.entries / _THREAD_ENTRIES))
        most_turns = (spot.draws + 1) * (spot.cap + 4)  # in one line
        spare_length = most_turns * SPARE_ROWS_EACH * row
        self._spares = [aligned_zeros(spare_length, np.float32) for _ in range(threads)]

        self._memos = np.zeros(tree.memo_entries + 1, np.float32)
        branch_rows = np.zeros((2, most_branches, row), np.float32)
        stake = spot.start.stake / tree.unit
        self._sweeper = Sweeper(tree, regrets, average, self._memos, branch_rows, stake)
        if draws is None and spot.draws:
            draws = draws_of(tree.abstraction, typical_ranges(spot), spot.earlier_draws)
        for draw in draws or []:
            self._sweeper.set_draw(draw.round, draw.cards, False, draw.forward)
            self._sweeper.set_draw(draw.round, draw.cards, True, draw.backward)

    def run(self, done: int, last: int) -> Iterator[int]:
        """Go on from `done` iterations to `last`, and give the count after each."""
        self._memos[:] = 0  # no checkpoint holds them, so a run starts by sweeping every line
        with Threads(len(self._spares)) as threads:
            for iteration in range(done + 1, last + 1):
                rare = _RARE if iteration > done + 1 else 0
                for player in (0, 1):
                    self.sweep(player, self.ranges[1 - player], iteration, rare, threads)
                yield iteration

    def sweep(
        self,
        player: int,
        opponents_reach: _Row,
        iteration: int,
        rare: float = 0,
        threads: Threads | None = None,
    ) -> _Row:
        """Update a player's regrets, and the opponent's average.

        Give what the player's buckets win in the tree's unit, in a row that the next sweep reuses.
        """
        spare: _Row = self._spares[0]
        branches = self._sweeper.begin(player, opponents_reach, iteration, rare, spare)
        if threads is None or not branches:
            self._sweeper.branches(0, branches, spare)
        else:
            self._share(branches, threads)
        self._sweeper.finish(spare)
        return spare[: len(opponents_reach)]

    def resolve(self, player: int, gadget: NDArray[np.void], entering: _Row, last: int) -> None:
        """Run a safe re-solve, as in `_resolving`. Only the player's average is kept."""
        own_range, spare = self.ranges[player], self._spares[0]
        step = ceil(_UNBROKEN_ENTRIES / self._entries)
        for done in range(0, last, step):
            stop = min(done + step, last)
            self._sweeper.resolve(player, own_range, gadget, entering, done, stop, spare)

    def _share(self, branches: int, threads: Threads) -> None:
        """Sweep the branches, each on whichever thread is free."""
        # They are taken from the end, where the draws are of the most cards and have most lines.
        firsts = list(range(0, branches, self._task_branches))

        def work(spare: _Row) -> None:
            try:
                with suppress(IndexError):  # none is left
                    while True:
                        first = firsts.pop()
                        end = min(first + self._task_branches, branches)
                        self._sweeper.branches(first, end, spare)
            finally:
                firsts.clear()  # after Ctrl-C, the other threads stop too

        threads.share([partial(work, spare) for spare in self._spares])
