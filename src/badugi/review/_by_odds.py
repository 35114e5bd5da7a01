"""The price of a draw by showdown odds, against ranges that are guessed from the others' draws."""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from ..cards import Card
from ..draws import Option, advise
from ..errors import BadugiError
from ..game.dealing import HAND_SIZE
from ..hands import evaluate
from ._decisions import Decision, chips_paid, throwing
from ._price import Price

_LAST_ROUND = 3
_SAMPLES = 40_000
_SEED = 1  # so that a decision has one price
_LEAST_ERROR = 0.02  # of the pot: for how the opponents are taken to draw
_NOTHING = 0.0005  # of the pot: a smaller gain rounds to none
_CROWD = 4  # opponents: the deck has too few low cards for so many to hold good hands


class _Guess(NamedTuple):
    """An opponent's range, in three widths. One is assumed, and the next shows if that matters."""

    wide: str
    usual: str
    tight: str


_UNKNOWN = _Guess("top 50%", "top 30%", "top 15%")
_PAT = _Guess("badugi", "badugi", "T badugi+")
# By the cards that an opponent takes at this draw, if they have said: what they hold before it.
_DRAWING = (
    _PAT,
    _Guess("tri", "8 tri+", "6 tri+"),
    _Guess("two-card", "7 two-card+", "4 two-card+"),
    _Guess("one-card", "one-card", "one-card"),
)
# Or else by the cards that they took at the draw before. A fifth of one-card draws make a badugi.
_DREW = (
    _PAT,
    _Guess("tri, badugi", "8 tri+, badugi:0.6", "6 tri+, badugi:0.2"),
    _Guess("random", "top 50%", "top 30%"),
)


def price_by_odds(decision: Decision, notes: tuple[str, ...]) -> Price:
    """For a draw whose cards are all known."""
    guesses = _guesses(decision)
    wide, usual, tight = zip(*guesses.values(), strict=True)
    assumed, tighter = (wide, usual) if len(guesses) >= _CROWD else (usual, tight)
    if not (options := _options(decision, assumed)):
        return Price(decision, notes=(*notes, "no_odds"))
    played = options[frozenset(decision.played.discard)]
    best = max(options.values(), key=lambda option: option.equity)
    if best.equity < played.equity + _NOTHING:
        best = played
    elif _may_be_a_snow(decision):
        notes = (*notes, "snow")
    loss = best.equity - played.equity
    error = _LEAST_ERROR + 2 * hypot(best.std_error, played.std_error)
    if loss > error and (again := _options(decision, tighter)):
        # What tighter ranges take off the loss rests on the guess, and so is part of the error.
        gap = again[frozenset(best.discard)].equity - again[frozenset(played.discard)].equity
        error += max(0.0, loss - gap)
    against = tuple(zip(guesses, assumed, strict=True))
    return Price(decision, "showdown odds", throwing(best.discard), loss, error, against, notes)


def _may_be_a_snow(decision: Decision) -> bool:
    """Whether the player stands pat with no badugi, and can still bet against someone."""
    if decision.played.cards or evaluate(decision.cards).size == HAND_SIZE:
        return False
    stacks = decision.starting_stacks
    paid = chips_paid(decision.actions, len(stacks), decision.round)
    has_chips = [stack > spent for stack, spent in zip(stacks, paid, strict=True)]
    return has_chips[decision.seat] and any(has_chips[seat] for seat in _guesses(decision))


def _options(decision: Decision, ranges: Sequence[str]) -> dict[frozenset[Card], Option]:
    """Each way to draw, by its discards. There is none if the ranges cannot all be dealt."""
    try:
        advice = advise(
            decision.cards,
            list(ranges),
            draws=_LAST_ROUND + 1 - decision.round,
            dead=decision.seen,
            samples=_SAMPLES,
            seed=_SEED,
            threads=1,
        )
    except BadugiError:
        return {}
    return {frozenset(option.discard): option for option in advice}


def _guesses(decision: Decision) -> dict[int, _Guess]:
    """By seat, for each opponent who is still in."""
    guesses = dict.fromkeys(range(len(decision.starting_stacks)), _UNKNOWN)
    for action in decision.actions:
        if action.kind == "fold":
            del guesses[action.seat]
        elif action.kind == "draw":
            by_cards = _DRAWING if action.round == decision.round else _DREW
            guesses[action.seat] = by_cards[min(int(action.amount), len(by_cards) - 1)]
    del guesses[decision.seat]
    return guesses
