"""One hand: what it plays, why, and who wins."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import combinations

from ._core.one_hand import ids_and_rank
from ._core.ranking.table import HANDS, playing_mask, table_bytes
from ._core.ranking.table import WORST_RANK as WORST_RANK
from .cards import DECK, NAMES, Card, Cards, mask_of, names_of
from .errors import BadugiError, count_of, naming

ALL_HANDS = HANDS
LOW_TO_HIGH = "A23456789TJQK"
NUMBER_WORDS = ("no", "one", "two", "three", "four")

_new = object.__new__


class Hand:
    """A ranked hand, made by `evaluate`. The greater hand wins, and hands that tie are equal.

    Attributes
    ----------
    rank : int
        From 1, the best, to 1092.
    size : int
        How many cards play.
    label : str
        The ranks that play, from the highest down, such as `9-4-2-A`.
    cards, playing, dropped : tuple of Card
        All the cards, those that play and those that do not, each in the order given.
    percentile : float
        The percentage of all dealt four-card hands that this one beats.

    Examples
    --------
    >>> import badugi
    >>> badugi.evaluate("As 2h 4c 9d") > badugi.evaluate("3s 5h 6c 6d")
    True
    """

    __slots__ = ("_ace_high", "_ids", "_rank")
    __module__ = "badugi"

    _ace_high: bool
    _ids: bytes
    _rank: int

    def __init__(self, *arguments: object, **keywords: object) -> None:
        raise TypeError("a Hand is made by badugi.evaluate(cards)")

    @property
    def rank(self) -> int:
        """From 1, the best, to 1092."""
        return self._rank

    @property
    def size(self) -> int:
        """How many cards play."""
        return len(plays()[self._rank])

    @property
    def label(self) -> str:
        """The ranks that play, from the highest down, such as `9-4-2-A`."""
        return label_of(self._rank, self._ace_high)

    @property
    def cards(self) -> tuple[Card, ...]:
        """All the cards, in the order given."""
        return tuple([DECK[card] for card in self._ids])

    @property
    def playing(self) -> tuple[Card, ...]:
        """The cards that play, in the order given."""
        mask = playing_mask(mask_of(self._ids), self._ace_high)
        return tuple([DECK[card] for card in self._ids if mask >> card & 1])

    @property
    def dropped(self) -> tuple[Card, ...]:
        """The cards that do not play, in the order given."""
        playing = self.playing
        return tuple([card for card in self.cards if card not in playing])

    @property
    def percentile(self) -> float:
        """The percentage of all dealt four-card hands that this one beats."""
        return _percentiles()[self._rank]

    def explain(self) -> str:
        """Say what the hand plays, and why.

        Returns
        -------
        str
            A line on the hand, and one on each card that does not play.

        Examples
        --------
        >>> import badugi
        >>> print(badugi.evaluate("As 2h 3d Kd").explain())
        As 2h 3d Kd plays 3-2-A, with As 2h 3d.
        Kd does not play: it shares its suit with 3d. Playing it gives K-2-A, which is higher.
        """
        summary = f"{names_of(self._ids)} plays {self.label}"
        if not self.dropped:
            reason = ": no two cards share a rank or a suit" if self.size > 1 else ""
            return f"{summary}{reason}."
        reasons = [why_dropped(self, card) for card in self.dropped]
        return "\n".join([f"{summary}, with {names_of(self.playing)}.", *reasons])

    def __str__(self) -> str:
        return f"{self.label} ({names_of(self._ids)})"

    def __repr__(self) -> str:
        return f"<Hand {self}{', aces high' if self._ace_high else ''}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (tuple(self._ids), self._ace_high)

    def __hash__(self) -> int:
        return hash((self._rank, self._ace_high))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        return self._rank == other._rank and self._ace_high == other._ace_high

    def __lt__(self, other: Hand) -> bool:
        return self._lead(other) < 0 if isinstance(other, Hand) else NotImplemented

    def __le__(self, other: Hand) -> bool:
        return self._lead(other) <= 0 if isinstance(other, Hand) else NotImplemented

    def __gt__(self, other: Hand) -> bool:
        return self._lead(other) > 0 if isinstance(other, Hand) else NotImplemented

    def __ge__(self, other: Hand) -> bool:
        return self._lead(other) >= 0 if isinstance(other, Hand) else NotImplemented

    def _lead(self, other: Hand) -> int:
        if self._ace_high != other._ace_high:
            raise BadugiError("a hand with aces low cannot be ordered against one with aces high")
        return other._rank - self._rank


def evaluate(cards: Cards, *, ace_high: bool = False) -> Hand:
    """Rank one to seven cards, and say what they play.

    Parameters
    ----------
    cards : str or iterable of Card, int or str
        One to seven cards, in any form that `parse` reads.
    ace_high : bool, default False
        Rank aces high, as in Badeucy.

    Returns
    -------
    Hand
        The rank, the label and the cards that play. For the rank alone, `rank` is quicker.

    Raises
    ------
    BadugiError
        If a card cannot be read or comes twice, or there are not one to seven.
    TypeError
        If `cards` is neither text nor an iterable of cards.

    Examples
    --------
    >>> import badugi
    >>> hand = badugi.evaluate("3s 5h 6c 6d")
    >>> hand.label, hand.dropped
    ('6-5-3', (Card('6d'),))
    """
    hand = _new(Hand)
    hand._ids, hand._rank = ids_and_rank(cards, ace_high)
    hand._ace_high = True if ace_high else False  # noqa: SIM210 - quicker than calling bool
    return hand


def _unpickle(ids: tuple[int, ...], ace_high: bool) -> Hand:
    """Stored pickles name this function, so it keeps its name and its module."""
    return evaluate(ids, ace_high=ace_high)


def winners(hands: Iterable[Cards | Hand], *, ace_high: bool = False) -> list[int]:
    """Find the hands that win a showdown.

    Parameters
    ----------
    hands : iterable of Hand, str or cards
        Hands of one to seven cards, from one deck.
    ace_high : bool, default False
        Rank aces high, as in Badeucy.

    Returns
    -------
    list of int
        The winners' positions, from 0. There are several on a tie.

    Raises
    ------
    BadugiError
        If there are no hands, a hand is bad, a card is in two hands, or a `Hand` was evaluated
        with another `ace_high`.
    TypeError
        If `hands` is not a list of hands.

    Examples
    --------
    >>> import badugi
    >>> badugi.winners(["3s 5h 6c 6d", "As 2h 4c 9d"])
    [1]
    """
    ranks = [hand.rank for hand in show_down(hands, ace_high)]
    best = min(ranks)
    return [position for position, rank in enumerate(ranks) if rank == best]


def show_down(hands: Iterable[Cards | Hand], ace_high: bool, first: int = 0) -> list[Hand]:
    """Evaluate hands that come from one deck. Errors number the hands from `first`."""
    if isinstance(hands, str | bytes | Mapping) or hasattr(hands, "columns"):
        raise TypeError(f"hands must be a list of hands, not {type(hands).__name__}")
    shown: list[Hand] = []
    holders: dict[int, int] = {}
    for number, given in enumerate(hands, start=first):
        try:
            hand = given if isinstance(given, Hand) else evaluate(given, ace_high=ace_high)
        except (BadugiError, TypeError):
            with naming(f"hand {number}"):
                raise
        if hand._ace_high != bool(ace_high):
            raise BadugiError(f"hand {number} was evaluated with ace_high={hand._ace_high}")
        note_holder(holders, hand._ids, number, "hand")
        shown.append(hand)
    if not shown:
        raise BadugiError("there are no hands to compare")
    return shown


def note_holder(holders: dict[int, int], ids: Iterable[int], number: int, noun: str) -> None:
    """Note who holds these cards, and refuse one that is held already."""
    for card in ids:
        if holders.setdefault(card, number) != number:
            raise BadugiError(
                f"{NAMES[card]} is in both {noun} {holders[card]} and {noun} {number}"
            )


@cache
def plays() -> tuple[tuple[int, ...], ...]:
    """For each rank, the heights (0 to 12) of the cards that play, from the highest down."""
    by_size = (sorted(combinations(range(12, -1, -1), size)) for size in (4, 3, 2, 1))
    return ((), *(play for group in by_size for play in group))


def in_order(cards: Iterable[Card]) -> list[Card]:
    """From low to high, as they are shown."""
    return sorted(cards, key=lambda card: (LOW_TO_HIGH.index(str(card)[0]), card))


def letters_by_height(ace_high: bool) -> str:
    """The letters of the ranks, from the lowest up."""
    return "23456789TJQKA" if ace_high else LOW_TO_HIGH


def label_of(rank: int, ace_high: bool = False) -> str:
    """The label of a rank, such as `9-4-2-A`."""
    letters = letters_by_height(ace_high)
    return "-".join([letters[height] for height in plays()[rank]])


@cache
def _percentiles() -> list[float]:
    """For each rank, the percentage of hands that are worse. Aces high have the same counts."""
    import numpy as np

    counts = np.bincount(np.frombuffer(table_bytes(False), np.int16))
    return [100 * (ALL_HANDS - int(as_good)) / ALL_HANDS for as_good in counts.cumsum()]


def why_dropped(hand: Hand, card: Card) -> str:
    """Which playing cards a dropped card clashes with, and what playing it would give."""
    clashes = [f"its rank with {other}" for other in hand.playing if other // 4 == card // 4]
    clashes += [f"its suit with {other}" for other in hand.playing if other % 4 == card % 4]
    friends = [other for other in hand.cards if other // 4 != card // 4 and other % 4 != card % 4]
    instead = evaluate([card, *friends], ace_high=hand._ace_high)
    if instead == hand:
        outcome = f"the same {instead.label}"
    elif instead.size < hand.size:
        outcome = f"{instead.label}, which is only {count_of(instead.size, 'card')}"
    else:
        outcome = f"{instead.label}, which is higher"
    return f"{card} does not play: it shares {' and '.join(clashes)}. Playing it gives {outcome}."


def why_it_wins(winner: Hand, loser: Hand) -> str:
    """Why one hand beats another, such as `four cards beat three`."""
    if winner.size != loser.size:
        return f"{NUMBER_WORDS[winner.size]} cards beat {NUMBER_WORDS[loser.size]}"
    pairs = zip(winner.label.split("-"), loser.label.split("-"), strict=True)
    place, (low, high) = next((n, pair) for n, pair in enumerate(pairs) if pair[0] != pair[1])
    which = ("highest", "second highest", "third highest", "lowest")[place]
    return f"its {which} card is lower, {low} against {high}"
