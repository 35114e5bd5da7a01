"""The computer opponent of `badugi play --practice`. It is given a `View`, and nothing else."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from ..cards import Card
from ..errors import BadugiError
from .betting import LAST_ROUND
from .view import View

_Answer = TypeVar("_Answer")

_SAMPLES = 20_000  # an error of a third of a percent, at once
_RANGE_AFTER_DRAWING = {0: "badugi", 1: "badugi, tri"}


def choose_discards(view: View) -> tuple[Card, ...]:
    """The draw that `advise` ranks first."""
    from ..draws import advise

    draws = LAST_ROUND + 1 - view.round
    options = _against_opponents(
        view,
        lambda ranges, dead: advise(view.cards, ranges, draws=draws, dead=dead, samples=_SAMPLES),
    )
    return options[0].discard


def choose_action(view: View) -> str:
    """Bet with well over a fair share of the pot, and call when the pot pays for it."""
    from ..draws import equity

    draws = LAST_ROUND - view.round
    share = _against_opponents(
        view,
        lambda ranges, dead: equity(
            [view.cards, *ranges], draws=draws, dead=dead, samples=_SAMPLES
        ),
    ).equity[0]
    # Each bet that it faces is a sign that the ranges above are too wide.
    faced = sum(
        action.round == view.round and action.seat != view.seat and action.kind in ("bet", "raise")
        for action in view.actions
    )
    share **= 1 + faced / 2
    if view.raise_to is not None and share > 1.15 / view.folded.count(False):
        return view.legal_actions[-1]
    if not view.to_call:
        return "check"
    return "call" if share * (view.pot + view.to_call) >= view.to_call else "fold"


def _against_opponents(
    view: View, ask: Callable[[list[str], tuple[Card, ...]], _Answer]
) -> _Answer:
    """Ask about the ranges that the opponents' last draws suggest."""
    drew = {action.seat: action.amount for action in view.actions if action.kind == "draw"}
    ranges = [
        _RANGE_AFTER_DRAWING.get(drew.get(seat, 4), "random")
        for seat, folded in enumerate(view.folded)
        if seat != view.seat and not folded
    ]
    try:
        return ask(ranges, view.discards)
    except BadugiError:  # at a full table, those ranges and dead cards may not fit in one deck
        return ask(["random"] * len(ranges), ())
