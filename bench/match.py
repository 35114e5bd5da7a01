"""What a match costs beside bare `Tables`, how much luck it takes out, and its memory."""

from __future__ import annotations

import argparse
import sys

import numpy as np

from badugi import bots
from badugi.game import Tables
from harness import best_times, check, heading, peak_memory, report

TABLES = 4096


def turns_of_match(players, hands: int) -> int:
    turns = 0

    def counted(bot):
        def answer(observations, legal):
            nonlocal turns
            turns += len(legal)
            return bot(observations, legal)

        return answer

    bots.match(map(counted, players), hands=hands, seed=1)
    return turns


def bare(players, turns: int) -> None:
    """So many turns with nothing around them: each bot answers for whole arrays of its own."""
    for bot in players:
        tables = Tables(TABLES, players=len(players), seed=1, threads=1)
        for _ in range(round(turns / len(players) / TABLES)):
            tables.step(bot(tables.observe(), tables.legal))


def speed() -> None:
    heading("A match against the same number of turns on bare Tables")
    tables = {
        "caller and caller": [bots.caller] * 2,
        "caller and uniform": [bots.caller, bots.uniform(1)],
        "three of each": [bots.caller, bots.uniform(1)] * 3,
    }
    for name, players in tables.items():
        hands = 200_000
        turns = turns_of_match(players, hands)
        times = best_times(
            {
                "match": lambda p=players, n=hands: bots.match(p, hands=n, seed=1, threads=1),
                "bare": lambda p=players, n=turns: bare(p, n),
            },
            rounds=3,
        )
        detail = f"{hands / times['match']:,.0f} hands a second"
        report(name, times["match"] / times["bare"], "x the time", at_most=3, detail=detail)


def plain_gains(first, second, hands: int) -> np.ndarray:
    """What the first bot wins in each of so many hands, each from a deck of its own."""
    tables, rows = Tables(hands, seed=2), np.arange(hands)
    seat, gains, playing = rows % 2, np.zeros(hands), np.ones(hands, bool)
    while playing.any():
        observations, legal = tables.observe(), tables.legal
        ours = playing & (tables.actor == seat)
        actions = second(observations, legal)
        actions[ours] = first(observations[ours], legal[ours])
        rewards, done = tables.step(actions)
        gains[playing & done] = rewards[rows, seat][playing & done]
        playing &= ~done
    return gains


def error() -> None:
    heading("The standard error, against that of plain dealing")
    hands, book = 2000, bots.solved(seed=1)
    result = bots.match([book, bots.caller], hands=hands, seed=1)
    plain = 1000 * plain_gains(book, bots.caller, hands)
    plain_error = plain.std(ddof=1) / hands**0.5
    apart = abs(result.mbb[0] - plain.mean()) / np.hypot(result.std_error[0], plain_error)
    check(apart < 4, "the match and plain dealing disagree")
    detail = (
        f"{result.mbb[0]:.0f} ± {result.std_error[0]:.0f} mbb, "
        f"against {plain.mean():.0f} ± {plain_error:.0f}"
    )
    ratio = result.std_error[0] / plain_error
    report("solved against caller", ratio, "x", at_most=0.6, detail=detail)


def memory() -> None:
    heading("Memory")
    command = [sys.executable, "-m", "badugi", "match", "caller", "uniform", "--hands"]
    short, long = (peak_memory([*command, str(hands)]) for hands in (100_000, 1_000_000))
    report("ten times the hands", long / short, "x", at_most=1.05, detail=f"{long:.0f} MB")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, error, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    for part in [parts[only]] if only else parts.values():
        part()
