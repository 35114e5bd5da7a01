"""`solve`: train, measure, and stop."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from math import ceil, log
from typing import Any

from numpy.typing import NDArray

from .._arguments import thread_count
from ..draws import Range
from ..errors import BadugiError
from . import _storage
from ._arguments import chips, read_spot
from ._judging import exploitability
from ._memory import new_tables
from ._plan import plan_for
from ._profile import Profile
from ._rules import WHOLE_HAND, Action, Spot
from ._solution import Solution
from ._storage import Path, Progress
from ._training import Trainer
from ._tree import Tree

Locks = Mapping[Any, Mapping[Any, Action | Mapping[Any, float]]]

_FIRST_MEASURE = 30
_MOST_ITERATIONS = (50_000, 10_000, 4_000, 4_000)  # by the draws to come
_LONGEST_RUN = (10_000, 2_000, 500, 200)  # between measures, and so between checkpoints
_STALLED = 0.85  # of the exploitability, left after twice the iterations


def solve(
    ranges: Iterable[str | Range | NDArray[Any]] = ("random", "random"),
    *,
    draws: int,
    pot: float = 0,
    small_bet: float = 1,
    big_bet: float | None = None,
    cap: int = 4,
    locks: Locks | None = None,
    target: float | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
    checkpoint: Path | None = None,
) -> Solution:
    """Solve a heads-up spot, from the start of a betting round to the end of the hand.

    It stops when the exploitability is at most `target` chips, or warns that it got no nearer.
    With `checkpoint`, it saves to that file as it goes, and goes on from what the file holds.

    >>> solution = solve(("432A, KQJT", "9876"), draws=0, pot=4, target=0.001)
    >>> round(solution.value[0], 2)
    2.67
    """
    spot, names = read_spot(ranges, draws, pot, small_bet, big_bet, cap, locks)
    if target is None:
        target = 0.03 * spot.small_bet if spot.draws == WHOLE_HAND else 0.003 * spot.pot
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {type(progress).__name__}")
    so_far = Progress(names, chips(target, "target"), [])
    solution = _solve(spot, so_far, thread_count(threads), progress or _ignore, checkpoint)
    if solution.exploitability > solution.target:
        warnings.warn(
            f"the solve stopped at an exploitability of {solution.exploitability:.3g} after "
            f"{solution.iterations:,} iterations, short of its target of {solution.target:.3g}",
            RuntimeWarning,
            stacklevel=2,
        )
    return solution


def _solve(
    spot: Spot,
    so_far: Progress,
    threads: int,
    progress: Callable[[int, int], object],
    checkpoint: Path | None,
) -> Solution:
    measured = so_far.measured
    if checkpoint is not None:
        _storage.check_writable(checkpoint)
    if checkpoint is not None and os.path.exists(checkpoint):
        with _storage.reading(checkpoint) as stored:
            if _storage.describe(stored.tree.spot) != _storage.describe(spot):
                raise BadugiError("it holds another spot. Name a new file for the checkpoint")
            if "regrets" not in stored.archive.namelist() or stored.tree.is_book:
                raise BadugiError("it is a saved solution. A solve goes on only from a checkpoint")
            tree = stored.tree
            regrets, average = map(stored.table, ("regrets", "average"), new_tables(tree, 2))
        measured += stored.progress.measured
    else:
        tree = Tree(spot, plan_for(spot))
        regrets, average = new_tables(tree, 2)
    trainer, profile = Trainer(tree, regrets, average, threads), Profile(tree, average)
    done = measured[-1][0] if measured else 0
    while (last := _iterations_needed(measured, so_far.target, spot.draws)) > done:
        step = min(last, max(_FIRST_MEASURE, 3 * done), done + _LONGEST_RUN[spot.draws])
        for done in trainer.run(done, step):  # noqa: B020
            progress(done, last + 1)
        measured.append((done, exploitability(tree, profile.strategy, threads)))
        if checkpoint is not None:
            _storage.write(checkpoint, tree, so_far, {"average": average, "regrets": regrets})
    solution = Solution(profile, so_far)
    progress(done, done)
    return solution


def _iterations_needed(measured: list[tuple[int, float]], target: float, draws: int) -> int:
    """An estimate of the iterations in all, or 0 if there is no use in going on.

    It rests on counts and never on the clock, so that the answer is the same on a busy machine.
    """
    if not measured:
        return 4 * _FIRST_MEASURE
    done, reached = measured[-1]
    if reached <= target:
        return 0
    rate = 1.5  # exploitability falls with about this power of the iterations
    if earlier := [entry for entry in measured if 2 * entry[0] <= done]:
        then, before = earlier[-1]
        rate = log(max(before, reached) / reached) / log(done / then)
        if 2**-rate > _STALLED and done >= 10 * _FIRST_MEASURE:
            return 0
    needed = done * (reached / target) ** (1 / max(rate, 0.5))
    return min(ceil(1.08 * needed), _MOST_ITERATIONS[draws])


def _ignore(done: int, total: int) -> None:
    pass
