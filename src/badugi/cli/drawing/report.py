"""Showing an answer: what was assumed, a table with bars, or JSON; and the picture."""

from __future__ import annotations

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rich.text import Text

from ...cards import cards_of, names_of, parse
from ...draws.policies import policy_in_words
from ...draws.results import Advice, DrawOdds, Equity, method_text
from ...draws.spots import Seat, Spot
from ...errors import count_of, printable
from ..terminal import cards_text, console, has_symbols, is_terminal, print_json
from .plots import Chart, save_chart

_LONGEST_BAR = 30


@dataclass(frozen=True)
class Report:
    """One answer, ready for any output."""

    assumed: list[str]
    record: Mapping[str, Any]  # for JSON
    heads: Sequence[str]
    rows: Sequence[Sequence[str | Text]]  # a `Text` is set left, and a figure right
    chart: Chart  # whose values are also the bars beside the rows
    notes: Sequence[str | Text] = ()


def assumptions(spot: Spot, result: Equity | DrawOdds | Advice, advised: bool = False) -> list[str]:
    """In words: each player's cards or range, the policy, the draws and the method."""
    lines = [_holding(seat, advised and not place) for place, seat in enumerate(spot.seats)]
    if spot.dead:
        lines.append(f"Dead cards: {names_of(cards_of(spot.dead))}.")
    if spot.draws:
        drawers = spot.seats[1:] if advised else spot.seats
        ways = {seat.name: policy_in_words(seat.policy, spot.draws) for seat in drawers}
        if len(drawers) > 1 and len(set(ways.values())) == 1:
            ways = {"each opponent" if advised else "each player": ways[drawers[0].name]}
        lines += [f"Policy of {name}: {way}." for name, way in ways.items()]
    if advised:
        later = ", and plays its later draws to win" if spot.draws > 1 else ""
        lines.append(f"The hand draws first{later}.")
    draws = count_of(spot.draws, "draw") if spot.draws else "No draws"
    return [*lines, f"{draws} to come, and no betting. {method_text(result)}"]


def _holding(seat: Seat, advised: bool) -> str:
    name = seat.name.capitalize()
    if seat.range is not None:
        return f'{name} is "{printable(seat.text)}": {seat.range.describe()}.'
    if seat.keep is None or advised:
        return f"{name} holds {seat.text}."
    return f"{name} keeps {seat.text} and draws {4 - seat.keep.bit_count()}."


def seat_text(seat: Seat) -> Text:
    """A player's cards or range, for a table."""
    return Text(printable(seat.text)) if seat.range is not None else cards_text(parse(seat.text))


def show(report: Report, args: argparse.Namespace) -> int:
    """Print the report, and save its picture if one is asked for."""
    if args.json:
        print_json({**report.record, "assumed": report.assumed})
    else:
        out = console()
        out.print("\n".join(report.assumed), style="dim", end="\n\n")
        for line in _table(report, out.width):
            out.print(line)
        if report.notes:
            out.print("", *report.notes, sep="\n")
    if args.plot is not None:
        save_chart(report.chart, report.assumed, args.plot)
    return 0


def _table(report: Report, room: int) -> list[Text]:
    columns = list(zip(report.heads, *report.rows, strict=True))
    lines = [Text() for _ in columns[0]]
    for column in columns:
        width = max(map(len, column))
        for line, cell in zip(lines, column, strict=True):
            gap = " " * (width - len(cell))
            line.append(
                Text.assemble(*((cell, gap) if isinstance(column[1], Text) else (gap, cell)))
            )
            line.append("  ")
    lines[0].stylize("bold")
    length = min(_LONGEST_BAR, room - len(lines[0]) - 1)
    if is_terminal() and length > 0:
        for line, value in zip(lines[1:], report.chart.values, strict=True):
            line.append(_bar(length * value / (report.chart.full or 1)), style="cyan")
    for line in lines:
        line.rstrip()
    return lines


def _bar(cells: float) -> str:
    if not has_symbols():
        return "#" * round(cells)
    whole, eighths = divmod(round(8 * cells), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths]
