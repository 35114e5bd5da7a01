"""Play bots against each other in duplicate, and say whether that settles which is better."""

from __future__ import annotations

import argparse
import sys
import textwrap
from contextlib import redirect_stdout
from math import isfinite
from typing import Any

from .._arguments import whole_number
from ..bots import MatchResult
from ..bots.duplicate import Match, check_size
from ..bots.loading import BOT_HELP, load_bot
from ..bots.results import HABIT_WORDS, small_print, verdict
from ..errors import printable
from ..game.betting import MOST_SEATS
from ._reports.charts import check_plot_file, picture
from .terminal import print_json, progress, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("bots", nargs="+", metavar="BOT", help=f"2 to {MOST_SEATS} of these: {BOT_HELP}")
    add("--hands", type=int, default=10_000, metavar="N", help="how many to play (default: 10000)")
    add("--seed", type=int, metavar="N", help="get the same cards, and the same play of our bots")
    add("--threads", type=int, metavar="N", help="(default: one for each core)")
    add("--json", action="store_true", help="print one line of JSON")
    add("--plot", metavar="FILE", help="save a chart, such as match.png or match.svg")


def run(args: argparse.Namespace) -> int:
    check_size(len(args.bots), args.hands)
    if args.seed is not None:
        whole_number(args.seed, "--seed", 0)
    if args.plot is not None:
        check_plot_file(args.plot)
    with redirect_stdout(sys.stderr):  # what a bot prints must not spoil the JSON
        bots = [load_bot(text, _own_seed(args.seed, place)) for place, text in enumerate(args.bots)]
    match = Match(bots, args.hands, args.seed, args.threads, list(map(printable, args.bots)))
    try:
        with redirect_stdout(sys.stderr), progress("Playing") as report:
            match.play(report)
    except KeyboardInterrupt:
        if match.hands:
            say(f"stopped after {match.hands:,} of {args.hands:,} hands")
            _show(match.result(), args)
        else:
            say("stopped before there was a result")
        raise
    _show(match.result(), args)
    return 0


def _own_seed(seed: int | None, place: int) -> int | None:
    """Each bot's seed differs from the other bots', and from that of the cards."""
    return None if seed is None else (seed + 1) * MOST_SEATS + place


def _show(result: MatchResult, args: argparse.Namespace) -> None:
    if args.json:
        print_json(_record(result))
    else:
        print(result)
    if args.plot is not None:
        _save_plot(result, args.plot)


def _record(result: MatchResult) -> dict[str, Any]:
    def number(value: float) -> float | None:
        return value if isfinite(value) else None  # JSON has no NaN and no infinity

    return {
        "names": result.names,
        "hands": result.hands,
        "mbb": result.mbb,
        "std_error": [number(error) for error in result.std_error],
        "interval": [[number(low), number(high)] for low, high in result.interval],
        "winner": result.winner,
        "verdict": verdict(result),
        "habits": [
            {habit: number(share) for habit, share in habits._asdict().items()}
            for habits in result.habits
        ],
    }


def _save_plot(result: MatchResult, name: str) -> None:
    """Each bot's result with its interval, and under it each bot's habits."""
    from matplotlib.ticker import PercentFormatter

    count = len(result.names)
    colours = [f"C{bot}" for bot in range(count)]
    reach = [(high - low) / 2 if isfinite(low) else 0 for low, high in result.interval]
    notes = ["The black lines are 95% intervals.", *small_print(result)]
    with picture(name, 3.8 + 0.35 * count, notes) as figure:
        gains, habits = figure.subplots(2, height_ratios=[0.4 + 0.35 * count, 2])
        gains.barh(range(count), result.mbb, xerr=reach, color=colours, height=0.6)
        named = zip(result.names, result.mbb, strict=True)
        gains.set_yticks(range(count), [f"{name[-30:]}  {mbb:+,.1f}" for name, mbb in named])
        gains.axvline(0, color="black", linewidth=0.8)
        gains.margins(x=0.05)
        gains.invert_yaxis()
        gains.set_xlabel("mbb a hand")
        gains.set_title(textwrap.fill(verdict(result), 80), fontsize=10)

        width = 0.8 / count
        for bot, shares in enumerate(result.habits):
            places = [habit - 0.4 + width * (bot + 0.5) for habit in range(len(shares))]
            habits.bar(places, shares, width, color=colours[bot])
        habits.set_xticks(range(len(HABIT_WORDS)), HABIT_WORDS)
        habits.set(xlim=(-0.5, len(HABIT_WORDS) - 0.5), ylim=(0, 1))
        habits.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        for axes in gains, habits:
            axes.spines[["top", "right"]].set_visible(False)
