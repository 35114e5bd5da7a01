"""The bot `solved`: its rate from a whole solution and from the book, and its memory."""

from __future__ import annotations

import argparse
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import badugi
from badugi import bots
from badugi.bots._solved_subgames import MOST_BYTES, answers_of
from badugi.game import Tables
from badugi.solver import Solution, load, opening_book
from badugi.solver._safe_book import SafeBook
from badugi.solver.playing import book_in
from badugi.solver.solution import BOOK_FILE
from harness import best_times, check, heading, peak_memory, report

TABLES = 4096


def turns_of_self_play(bot, batches: int):
    """Batches of turns, from tables that have played long enough to be at every stage."""
    tables, turns = Tables(TABLES, seed=1), []
    for _ in range(60 + batches):
        turns.append((tables.observe(), tables.legal))
        tables.step(bot(*turns[-1]))
    return turns[-batches:]


def whole(path: str | None) -> None:
    heading("From a whole solution, on one thread")
    solved = bots.solved(path or badugi.solve(draws=3, target=0.2), seed=1)
    players = {"solved": solved, "caller": bots.caller}

    turns = turns_of_self_play(solved, 100)
    times = best_times(
        {name: lambda b=bot: [b(*batch) for batch in turns] for name, bot in players.items()}
    )
    each = {name: 1e9 * seconds / len(turns) / TABLES for name, seconds in times.items()}
    detail = f"{each['solved']:.0f} ns a turn, against {each['caller']:.0f}"
    ratio = times["caller"] / times["solved"]
    report("the bot alone", ratio, "x caller's rate", at_least=0.2, detail=detail)

    hands = 100_000

    def match(bot):
        return bots.match([bot, bots.caller], hands=hands, seed=1, threads=1)

    result = match(solved)
    check(result.mbb[0] > 10 * result.std_error[0], "solved does not beat caller")
    times = best_times({name: lambda b=bot: match(b) for name, bot in players.items()}, rounds=3)
    detail = f"{hands / times['solved']:,.0f} hands a second, for {result.mbb[0]:.0f} mbb"
    ratio = times["caller"] / times["solved"]
    report("a match against caller", ratio, "x caller's rate", at_least=0.2, detail=detail)


def book(hands: int) -> None:
    """`caller` keeps to few lines, so every answer stays. Against `uniform` they do not all fit."""
    heading("From the book, against caller, on one thread")
    solution = load(BOOK_FILE)
    answers, players = answers_of(book_in(solution)), [bots.solved(solution, 1), bots.caller]

    def seconds_for(hands: int, seed: int):
        started = time.process_time()
        result = bots.match(players, hands=hands, seed=seed, threads=1)
        return time.process_time() - started, result

    seconds_for(2, 0)  # the tables that a process makes once are charged to neither side
    # The two hands of a deal have the bot in different seats, so they never share a solve.
    deals, afresh = 30, 0.0
    for seed in range(deals):
        answers.clear()
        afresh += seconds_for(2, seed)[0]
    answers.clear()
    seconds, result = seconds_for(hands, 1)
    check(result.mbb[0] > 3 * result.std_error[0], "the book does not beat caller")
    rate, rate_afresh = hands / seconds, 2 * deals / afresh
    detail = f"{rate:,.0f} hands a second, against {rate_afresh:.1f}"
    report(f"{hands:,} hands", rate / rate_afresh, "x the rate afresh", at_least=15, detail=detail)
    report("its result", result.mbb[0], "mbb", detail=f"± {result.std_error[0]:.0f}")
    detail = f"{len(answers):,} subgames"
    report("the answers kept", answers.nbytes / 1e6, "MB", at_most=MOST_BYTES / 1e6, detail=detail)
    report("a second match", hands / seconds_for(hands, 2)[0], "hands a second")


def memory() -> None:
    """`uniform` takes every line, so the answers soon fill their room."""
    heading("Memory, against uniform, with solves of one iteration, whose tables are as large")
    original = opening_book()
    tables = original._profile.tables
    quick_tables = tables | {"iterations": np.ones_like(tables["iterations"])}
    quick = Solution(SafeBook(original._profile.tree, **quick_tables), original._progress)
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "book.zip"))
        quick.save(path)
        command = [sys.executable, "-m", "badugi", "match", path, "uniform", "--hands"]
        short, long = (peak_memory([*command, str(hands)]) for hands in (40_000, 160_000))
    report("four times the hands", long / short, "x", at_most=1.1, detail=f"{long:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("whole", "book", "memory"))
    parser.add_argument(
        "--solution", metavar="FILE", help="of the whole hand (default: a short solve, in 6 GB)"
    )
    parser.add_argument("--hands", type=int, default=100_000, help="from the book")
    asked = parser.parse_args()
    if asked.only in (None, "whole"):
        whole(asked.solution)
    if asked.only in (None, "book"):
        book(asked.hands)
    if asked.only in (None, "memory"):
        memory()
