"""Asking the judge: values, and what a best response gains."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np

from .._core.solver.judge import Judge
from .._core.solver.strategy import Strategy
from ._deck import RANKS, ROW, packed
from ._rules import Floats, Position
from ._tree import Memory, Tree


def exploitability(tree: Tree, strategy: Strategy, threads: int) -> float:
    """The mean of what the two players gain by a best response, in chips."""
    spot = tree.spot
    rows = winnings(tree, strategy, spot.start, tree.root, spot.ranges, (0, 1), True, threads)
    return max(0.0, float((rows[:, 0] * spot.ranges).sum()) / 2)


def values(tree: Tree, strategy: Strategy) -> tuple[float, float]:
    """What each player takes from the pot, less what they still put in."""
    spot = tree.spot
    rows = winnings(tree, strategy, spot.start, tree.root, spot.ranges, (0,), False, 1)
    lead = float((rows[0, 0] * spot.ranges[0]).sum())
    return spot.pot / 2 + lead, spot.pot / 2 - lead


def winnings(
    tree: Tree,
    strategy: Strategy,
    here: Position,
    memory: Memory,
    ranges: Floats,
    players: Sequence[int],
    best: bool,
    threads: int,
) -> Floats:
    """For each of `players`, what every rank wins of the opponent's stake.

    The first row has that for the turn, and on the player's own turn the next are by action.
    """
    spot = tree.spot
    deck = packed(spot.earlier_draws, spot.draws)
    sizes = [size / tree.unit for size in spot.bet_sizes]
    position = here._replace(stake=here.stake / tree.unit)._asdict()
    reach = np.zeros((2, ROW), np.float32)
    reach[:, :RANKS] = ranges
    rows = np.zeros((len(players), 6, ROW), np.float32)
    judges = [Judge(strategy, deck, sizes, spot.cap, player, best) for player in players]
    with ThreadPoolExecutor(min(threads, 2)) as pool:
        try:
            calls = [
                pool.submit(judge.judge, position, memory, reach[1 - player], out)
                for judge, player, out in zip(judges, players, rows, strict=True)
            ]
            while wait(calls, timeout=0.2).not_done:
                pass  # on Windows, Ctrl-C is felt only between waits
        finally:
            for judge in judges:
                judge.stop = True
    for call in calls:
        call.result()
    chips: Floats = rows[:, :, :RANKS].astype(float) * tree.unit
    return chips
