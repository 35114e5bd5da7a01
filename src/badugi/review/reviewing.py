"""`review`, and its steps: read the hands, price the decisions, and sum up."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from typing import IO

from ..histories.verifying import text_files
from ._statistics import counted, totals_of
from .prices import NOTES, Price, decisions_of, price_all
from .reading import Played, Reading, read_hands
from .results import PricedDecision, Review


def review(
    files: str
    | os.PathLike[str]
    | IO[str]
    | IO[bytes]
    | Iterable[str | os.PathLike[str] | IO[str] | IO[bytes]],
    *,
    player: str | None = None,
    prices: bool = True,
    encoding: str | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Sum up one player's hands, and say what their decisions cost.

    Heads-up at the solved stakes, a decision is priced against the solver's best move. Elsewhere
    draws are compared by showdown odds, and bets get no price. Hands with faults, repeats and
    hands with no result are left out and counted.

    Parameters
    ----------
    files : str, path or open file, or an iterable of them
        PHH or PokerStars histories, which are read as one.
    player : str, optional
        The player's name. By default it is the hero: the player whose history it is.
    prices : bool, default True
        False leaves the decisions unpriced, which is far quicker.
    encoding : str, optional
        Such as `"cp1251"`, for files that are not Unicode.
    threads : int, optional
        The most threads that pricing uses. By default it uses every core.
    progress : callable, optional
        Called now and then during pricing, with the work done and the work in all.

    Returns
    -------
    Review
        The totals, the priced decisions and each hand's result.

    Raises
    ------
    BadugiError
        If a file cannot be read, or there is no Badugi hand. If `player` is in no hand, or is not
        given where there is no hero or several: the message has the names that were found.
    TypeError
        If a file is neither a path nor an open file, or `player` is not text.

    Examples
    --------
    >>> import io
    >>> from badugi import game, histories, review
    >>> hand = game.Game([100, 100], blinds=(5, 10), small_bet=10, names=["Ann", "Bo"])
    >>> hand.act("fold")
    >>> history = io.StringIO(histories.dumps(hand))
    >>> review.review(history, player="Bo", prices=False).totals[0].net
    Decimal('-5')
    """
    if player is not None and not isinstance(player, str):
        raise TypeError(f"player is a name, not {type(player).__name__}")
    reading = read_hands(list(text_files(files, encoding)), player)
    return summed_up(reading, price_hands(reading.hands, threads, progress) if prices else None)


def price_hands(
    hands: Sequence[Played], threads: int | None, progress: Callable[[int, int], object] | None
) -> list[list[Price]]:
    """The prices of each hand. They are found together, so that each subgame is solved once."""
    decisions = [decisions_of(hand.record, hand.seat) for hand in hands]
    prices = iter(price_all(list(chain(*decisions)), threads=threads, progress=progress))
    return [list(islice(prices, len(of_hand))) for of_hand in decisions]


def summed_up(reading: Reading, prices: Sequence[Sequence[Price]] | None) -> Review:
    decisions = []
    unpriced: Counter[str] = Counter()
    for hand, of_hand in zip(reading.hands, prices, strict=True) if prices else ():
        decisions += [priced_decision(hand, price) for price in of_hand if price.by]
        unpriced.update(why_unpriced(price) for price in of_hand if not price.by)
    # The two kinds of loss have different units, so each is ranked by itself.
    decisions.sort(key=lambda decision: (decision.by != "solver", -decision.loss))
    hands = list(map(counted, reading.hands))
    return Review(
        player=reading.player,
        totals=totals_of(hands),
        decisions=tuple(decisions),
        unpriced=dict(unpriced.most_common()),
        hands=tuple(hand.result for hand in hands),
        left_out=reading.left_out,
    )


def why_unpriced(price: Price) -> str:
    return NOTES[price.notes[-1]]


def priced_decision(hand: Played, price: Price) -> PricedDecision:
    assert price.by
    decision = price.decision
    return PricedDecision(
        hand=hand.record.hand,
        file=hand.file,
        round=decision.round,
        cards=decision.cards,
        played=str(decision.played),
        best=str(price.best),
        by=price.by,
        loss=price.loss,
        error=price.error,
        mistake=price.mistake,
        against=tuple((hand.record.names[seat], text) for seat, text in price.against),
        notes=tuple(NOTES[key] for key in price.notes),
    )
