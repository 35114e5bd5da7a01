"""Rank all 16 ways to draw by their share of the pot at the showdown, with no betting."""

from __future__ import annotations

import argparse

from rich.text import Text

from ..cards import names_of
from ..draws.advice import advice_for, advice_spot
from ..draws.results import Option, error_text, too_close
from .drawing.options import add_options, dead_cards, hand_words, policies, work_out
from .drawing.plots import Chart
from .drawing.report import Report, assumptions, show
from .terminal import cards_text
from .words import split_at_versus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "hand", nargs="*", metavar="HAND", help='four cards; opponents may follow, after "vs"'
    )
    parser.add_argument(
        "--against",
        action="append",
        nargs="+",
        default=[],
        metavar="HAND",
        help="an opponent's cards or range; once for each opponent (default: random)",
    )
    add_options(parser, "the opponents draw")


def run(args: argparse.Namespace) -> int:
    words = hand_words(args.hand, args.dead, args.against)
    hand, *against = split_at_versus(words) or [" ".join(words)]
    for words in args.against:
        against += split_at_versus(words) or [" ".join(words)]
    opponents = against or ["random"]
    spot = advice_spot(
        hand, opponents, policies(args, len(opponents)), args.draws, dead_cards(args), 1
    )
    advice = work_out(advice_for, spot, args)
    close = [too_close(advice[at - 1], option) if at else False for at, option in enumerate(advice)]
    rows = [
        [cards_text(option.keep) or Text("nothing"), cards_text(option.discard) or Text("nothing")]
        + [f"{option.equity:.2%}"]
        + [error_text(option.std_error), Text("~" * near)] * (not advice.exact)
        for option, near in zip(advice, close, strict=True)
    ]
    notes = [Text.assemble("Best: ", _play(advice[0]), ".", style="bold")]
    for option in advice[1:]:
        if too_close(advice[0], option):
            verdict = "Just as good: " if advice.exact else "Too close to call, within the error: "
            notes.append(Text.assemble(verdict, _play(option), "."))
    if len(notes) > 4:
        notes[3:] = [Text(f"So are {len(notes) - 3} more.")]
    if any(close) and not advice.exact:
        notes.append(
            Text("~ is closer to the row above than their error: their order may be chance.")
        )
    report = Report(
        assumed=assumptions(spot, advice, advised=True),
        record={
            "hand": spot.seats[0].text,
            "against": [seat.text for seat in spot.seats[1:]],
            "options": [
                {
                    "keep": names_of(option.keep),
                    "discard": names_of(option.discard),
                    "equity": option.equity,
                    "std_error": option.std_error,
                    "close_to_previous": near,
                }
                for option, near in zip(advice, close, strict=True)
            ],
            "exact": advice.exact,
            "samples": advice.samples,
        },
        heads=["keep", "discard", "equity"] + ["error", ""] * (not advice.exact),
        rows=rows,
        chart=Chart(
            f"What to draw with {spot.seats[0].text}",
            "share of the pot",
            [f"keep {names_of(option.keep) or 'nothing'}" for option in advice],
            [option.equity for option in advice],
            [option.std_error for option in advice],
            advice[0].equity,
        ),
        notes=notes,
    )
    return show(report, args)


def _play(option: Option) -> Text:
    if not option.discard:
        return Text("stand pat")
    if not option.keep:
        return Text("discard all four")
    return Text.assemble(
        "keep ", cards_text(option.keep), " and discard ", cards_text(option.discard)
    )
