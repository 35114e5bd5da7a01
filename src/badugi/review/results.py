"""What `review` gives."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Literal

from ..cards import Card


@dataclass(frozen=True)
class HandResult:
    """What the player won or lost in one hand.

    Attributes
    ----------
    hand : int, str or None
        Its number, as in `badugi.histories.Record`.
    file : str
        The name of the file that has it.
    time : datetime or None
        As written, with no time zone.
    currency : str
        That of the `Total` which counts it.
    position : str
        "early", "hijack", "cutoff", "button", "small blind" or "big blind". Heads-up, the two are
        "button" and "big blind".
    net : Decimal
        The gain or loss, after rake.
    notes : tuple of str
        What `verify` says of it that is no fault, such as that it may be another player's copy.

    Examples
    --------
    >>> import io
    >>> from badugi import game, histories, review
    >>> hand = game.Game([100, 100], blinds=(5, 10), small_bet=10)
    >>> hand.act("fold")
    >>> [result] = review.review(io.StringIO(histories.dumps(hand)), player="p1").hands
    >>> result.position, result.net
    ('big blind', Decimal('5'))
    """

    __module__ = "badugi.review"

    hand: int | str | None
    file: str
    time: datetime | None
    currency: str
    position: str
    net: Decimal
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Total:
    """The player's results and statistics in one currency, or in one position with it.

    A share is from 0 to 1, and a statistic is None if the player never had the chance.

    Attributes
    ----------
    currency : str
        A code such as "USD", or a sign where the history has no code; "play money"; or
        "tournament" and its number.
    hands : int
        How many the player was dealt.
    net : Decimal
        The exact gain or loss, after rake.
    bb_per_100 : float
        The same in big blinds per 100 hands. Each hand counts in its own big blind.
    vpip, pfr : float or None
        Of the hands with a turn before the first draw, the share where the player then called or
        raised; and the share where they raised.
    three_bet : float or None
        Of the hands where they faced one raise before the first draw, the share that they raised.
    aggression : float or None
        Their bets and raises for each call, after the first draw.
    showdowns : int
        How many they reached.
    went_to_showdown : float or None
        The share of the hands that saw the first draw.
    won_at_showdown : float or None
        The share of the showdowns where they took some of the pot.
    wins, losses : tuple of HandResult
        The five biggest of each, the biggest first.
    positions : dict of str to Total
        A total for each position that they had. A position's own total has none.

    Examples
    --------
    >>> import io
    >>> from badugi import game, histories, review
    >>> hand = game.Game([100, 100], blinds=(5, 10), small_bet=10)
    >>> hand.act("fold")
    >>> [total] = review.review(io.StringIO(histories.dumps(hand)), player="p1").totals
    >>> total.currency, total.net, total.bb_per_100, total.vpip
    ('play money', Decimal('5'), 50.0, None)
    """

    __module__ = "badugi.review"

    currency: str
    hands: int
    net: Decimal
    bb_per_100: float
    vpip: float | None
    pfr: float | None
    three_bet: float | None
    aggression: float | None
    showdowns: int
    went_to_showdown: float | None
    won_at_showdown: float | None
    wins: tuple[HandResult, ...]
    losses: tuple[HandResult, ...]
    positions: dict[str, Total]


@dataclass(frozen=True)
class PricedDecision:
    """One of the player's moves, and what it cost against the best.

    Attributes
    ----------
    hand : int, str or None
        The hand's number.
    file : str
        The name of the file that has the hand.
    round : int
        From 0 to 3. A draw has the number of the betting round that follows it.
    cards : tuple of Card
        Those held, from low to high.
    played, best : str
        "fold", "check", "call", "bet", "raise", "stand pat", or such as "throw 9c Kd".
    by : {"solver", "showdown odds"}
        How it was priced.
    loss, error : float
        What the best move would have gained, and how far off that may be. By the solver they are
        in big blinds, and by showdown odds they are shares of the pot.
    mistake : bool
        Whether the loss is more than the error.
    against : tuple of (str, str)
        For showdown odds, the name and the assumed range of each opponent.
    notes : tuple of str
        Why the solver was not used, or why the price is rough.

    Examples
    --------
    >>> import io
    >>> from badugi import game, histories, review
    >>> hand = game.Game([1000, 1000], blinds=(5, 10), small_bet=10, seed=7)
    >>> hand.act("fold")
    >>> [fold] = review.review(io.StringIO(histories.dumps(hand)), player="p2").decisions
    >>> fold.round, fold.played, fold.by
    (0, 'fold', 'solver')
    """

    __module__ = "badugi.review"

    hand: int | str | None
    file: str
    round: int
    cards: tuple[Card, ...]
    played: str
    best: str
    by: Literal["solver", "showdown odds"]
    loss: float
    error: float
    mistake: bool
    against: tuple[tuple[str, str], ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Review:
    """One player's results and decisions, from `review`.

    Attributes
    ----------
    player : str
        Their name.
    totals : tuple of Total
        One for each currency, for play money and for each tournament, by their number of hands.
    decisions : tuple of PricedDecision
        Those that the solver priced, and then those priced by showdown odds. In each part the
        costliest comes first.
    unpriced : dict of str to int
        For each reason, how many decisions have no price. It is empty if none was asked for.
    hands : tuple of HandResult
        Every hand that counts: by time if all have one, and otherwise as they were read.
    left_out : dict of str to int
        How many hands do not count, by cause: "faults", "unread", "repeats", "unfinished",
        "other_games" and "not_dealt_in".

    Examples
    --------
    >>> import io
    >>> from badugi import game, histories, review
    >>> hand = game.Game([100, 100], blinds=(5, 10), small_bet=10)
    >>> hand.act("fold")
    >>> result = review.review(io.StringIO(histories.dumps(hand)), player="p1")
    >>> result.player, len(result.hands), result.left_out["faults"]
    ('p1', 1, 0)
    """

    __module__ = "badugi.review"

    player: str
    totals: tuple[Total, ...]
    decisions: tuple[PricedDecision, ...]
    unpriced: dict[str, int]
    hands: tuple[HandResult, ...]
    left_out: dict[str, int]
