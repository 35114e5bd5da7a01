"""The computer opponent of `badugi play --practice`. It is given a `View`, and nothing else.

It is the bot `solved` where the opening book applies. Elsewhere it weighs its odds against the
pot, which an observation does not show.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TypeVar, cast

from ..cards import Card
from ..errors import BadugiError
from ..game.arguments import Stakes
from ..game.betting import LAST_ROUND
from ..game.hand import Game
from ..game.view import ActionName, View
from ..solver.solution import BOOK_CAP
from ._solved import solved
from .asking import Bot
from .seating import Move, move_of

_Answer = TypeVar("_Answer")

_SAMPLES = 20_000  # an error of a third of a percent, at once
# Few hands are dealt a badugi, so of those that have never drawn a card, it takes half for bluffs.
_NEVER_DREW = "random:0.07, badugi"
_RANGE_AFTER_DRAWING = {0: "tri:0.02, badugi", 1: "badugi, tri"}
# Times a fair share of the pot. A raise needs more than a bet: the bluffs that it beats will fold.
_TO_BET, _TO_RAISE = 1.15, 1.6


def choose_discards(view: View) -> tuple[Card, ...]:
    """The cards that the practice opponent throws.

    Heads-up at the opening book's stakes, it draws as the book does, mixing at random. At another
    table it takes the first option of `advise`, against ranges that the others' draws suggest.

    Parameters
    ----------
    view : View
        The view of the seat that is to draw.

    Returns
    -------
    tuple of Card
        Some of the seat's cards, for `Game.draw`. It is empty to stand pat.

    Raises
    ------
    BadugiError
        If the hand is over.

    Examples
    --------
    >>> from badugi.game import Game
    >>> game = Game([100, 100], blinds=(5, 10), small_bet=10)
    >>> game.act("call")
    >>> game.act("check")
    >>> game.draw(choose_discards(game.view(game.actor)))
    """
    from ..draws import advise

    _check_in_play(view)
    if _is_in_the_book(view):
        move = _book_move(view)
        return () if isinstance(move, str) else move
    draws = LAST_ROUND + 1 - view.round
    options = _against_opponents(
        view,
        lambda ranges, dead: advise(view.cards, ranges, draws=draws, dead=dead, samples=_SAMPLES),
    )
    return options[0].discard


def choose_action(view: View) -> ActionName:
    """The action that the practice opponent takes.

    Heads-up at the opening book's stakes, it acts as the book does, mixing at random. At another
    table it bets with well over a fair share of the pot, and calls when the pot pays for it.

    Parameters
    ----------
    view : View
        The view of the seat that is to act in a betting round.

    Returns
    -------
    str
        One of `view.legal_actions`, for `Game.act`.

    Raises
    ------
    BadugiError
        If the hand is over.

    Examples
    --------
    >>> from badugi.game import Game
    >>> game = Game([100, 100], blinds=(5, 10), small_bet=10)
    >>> view = game.view(game.actor)
    >>> choose_action(view) in view.legal_actions
    True
    """
    from ..draws import equity

    _check_in_play(view)
    if view.phase == "betting" and _is_in_the_book(view):
        return cast(ActionName, _book_move(view))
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
    fair_share = 1 / view.folded.count(False)
    if view.raise_to is not None and share > (_TO_RAISE if faced else _TO_BET) * fair_share:
        return view.legal_actions[-1]
    if not view.to_call:
        return "check"
    return "call" if share * (view.pot + view.to_call) >= view.to_call else "fold"


def choose_move(view: View) -> Move:
    return choose_discards(view) if view.phase == "drawing" else choose_action(view)


def _check_in_play(view: View) -> None:
    if view.phase == "over":
        raise BadugiError("the hand is over, so there is no move to choose")


def _is_in_the_book(view: View) -> bool:
    """Whether this is a turn heads-up, at the book's stakes, with nobody all in."""
    if len(view.stacks) != 2 or not all(view.stacks) or view.actor != view.seat:
        return False
    if not view.stakes:
        return _replays_at_book_stakes(view)
    bet = view.stakes.small_bet
    return bet > 1 and view.stakes == _book_stakes(bet)


def _replays_at_book_stakes(view: View) -> bool:
    """A view that was built or pickled without its stakes shows them in its moves and options."""
    blinds = [action.amount for action in view.actions if action.kind == "blind"]
    if len(blinds) != 2 or blinds[1] < 2:
        return False
    bet = blinds[1]
    try:
        game = Game([50 * bet] * 2, blinds=(bet // 2, bet), small_bet=bet, cap=BOOK_CAP, seed=0)
        for action in view.actions[len(blinds) :]:
            if action.kind == "draw":
                game.draw(game.cards(action.seat)[: action.amount])
            else:
                game.act(cast(ActionName, action.kind))
    except BadugiError:
        return False
    replayed = game.view(view.seat)
    return (
        replayed.actions == view.actions
        and replayed.legal_actions == view.legal_actions
        and replayed.raise_to == view.raise_to
    )


def _book_stakes(bet: int) -> Stakes:
    return Stakes(bet // 2, bet, bet, 2 * bet, ante=0, cap=BOOK_CAP)


def _book_move(view: View) -> Move:
    # An observation has no chips, so any even bet will do. `observe` would refuse an odd one,
    # whose small blind is rounded down.
    return move_of(_book_bot(), replace(view, stakes=_book_stakes(bet=2)))


@cache
def _book_bot() -> Bot:
    return solved()


def _against_opponents(
    view: View, ask: Callable[[list[str], tuple[Card, ...]], _Answer]
) -> _Answer:
    """Ask about the ranges that the opponents' draws suggest."""
    ranges = [
        _range_after([a.amount for a in view.actions if (a.seat, a.kind) == (seat, "draw")])
        for seat, folded in enumerate(view.folded)
        if seat != view.seat and not folded
    ]
    try:
        return ask(ranges, view.discards)
    except BadugiError:  # at a full table, those ranges and dead cards may not fit in one deck
        return ask(["random"] * len(ranges), ())


def _range_after(draws: list[int]) -> str:
    if not draws:
        return "random"
    return _RANGE_AFTER_DRAWING.get(draws[-1], "random") if any(draws) else _NEVER_DREW
