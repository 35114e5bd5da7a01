"""A decision: one turn as its player knew it, from a history's record or from a game's view."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from ..cards import Card, names_of
from ..game.arguments import Stakes
from ..game.dealing import HAND_SIZE
from ..game.view import Action, View
from ..hands import in_order
from ..histories import Record, RecordedStakes

Chips: TypeAlias = int | Decimal
_Cards: TypeAlias = tuple[Card, ...]

FORCED = ("ante", "blind")


class Move(NamedTuple):
    """What a player does at a turn. It prints as "call", "stand pat" or "throw Kd".

    Attributes
    ----------
    kind : str
        "fold", "check", "call", "bet", "raise" or "draw".
    cards : int
        How many are drawn. A draw of none is to stand pat.
    discard : tuple of Card
        The cards that are thrown, from low to high, as far as they are known.

    Examples
    --------
    >>> print(Move("draw", 1, (Card("Kd"),)))
    throw Kd
    """

    kind: str
    cards: int = 0
    discard: tuple[Card, ...] = ()

    def __str__(self) -> str:
        if self.kind != "draw":
            return self.kind
        if len(self.discard) < self.cards:
            return f"draw {self.cards}"
        return f"throw {names_of(self.discard)}" if self.cards else "stand pat"


@dataclass(frozen=True, slots=True)
class Decision:
    """One turn, with what its player knew and the move that they made.

    Attributes
    ----------
    seat : int
        Whose turn it was.
    round : int
        From 0 to 3. A draw has the number of the betting round that follows it.
    played : Move
        What they did.
    cards : tuple of Card
        The four that they held, from low to high. It is empty unless all four are known.
    seen : tuple of Card
        The cards that they had thrown before, as far as they are known.
    actions : tuple of Action
        All that had happened.
    starting_stacks : tuple of int or of Decimal
        Each seat's chips as the hand began.
    stakes : Stakes or RecordedStakes
        The blinds and bets.
    """

    seat: int
    round: int
    played: Move
    cards: tuple[Card, ...]
    seen: tuple[Card, ...]
    actions: tuple[Action, ...] = field(repr=False)
    starting_stacks: tuple[Chips, ...] = field(repr=False)
    stakes: Stakes | RecordedStakes = field(repr=False)

    @property
    def place(self) -> int:
        """The move's place among the hand's actions."""
        return len(self.actions)


def decision_at(view: View, move: str | Sequence[Card]) -> Decision:
    """The decision of the seat to act, who then makes a move: an action, or the cards thrown."""
    paid = chips_paid(view.actions, len(view.stacks), view.round)
    return Decision(
        view.seat,
        view.round,
        Move(move) if isinstance(move, str) else throwing(move),
        cards=_low_to_high(view.cards),
        seen=_low_to_high(view.discards),
        actions=view.actions,
        starting_stacks=tuple(left + spent for left, spent in zip(view.stacks, paid, strict=True)),
        stakes=view.stakes,
    )


def decisions_of(record: Record, seat: int) -> list[Decision]:
    """Every turn of a seat, in order."""
    if record.stakes is None or record.dealt is None or record.draws is None:
        return []  # the hand could not be read
    turns = [
        (place, action)
        for place, action in enumerate(record.actions)
        if action.seat == seat and action.kind not in FORCED
    ]
    sizes = [int(action.amount) for _, action in turns if action.kind == "draw"]
    draws = list(zip(sizes, record.draws[seat], strict=False))  # a fault may cut either short
    holdings = _holdings(record.dealt[seat], draws, record.cards[seat])
    decisions = []
    thrown: set[Card] = set()
    draws_done = 0
    for place, action in turns:
        held = holdings[draws_done] if draws_done < len(holdings) else ()
        seen = _low_to_high(thrown.difference(held))  # some houses may deal a discard back
        played = Move(action.kind)
        if action.kind == "draw":
            discards = draws[draws_done][1][0] if draws_done < len(draws) else ()
            played = Move("draw", int(action.amount), _low_to_high(discards))
            thrown.update(discards)
            draws_done += 1
        known = record.actions[:place], record.starting_stacks, record.stakes
        decisions.append(Decision(seat, action.round, played, held, seen, *known))
    return decisions


def _holdings(
    dealt: _Cards, draws: list[tuple[int, tuple[_Cards, _Cards]]], last_held: _Cards
) -> list[_Cards]:
    """The cards held before each draw and after the last, where all four are known.

    They follow from the deal, or back from the last cards held, through the draws that show.
    """
    known = [set(dealt)]
    for size, (thrown, received) in draws:
        kept = known[-1].difference(thrown) if len(thrown) == size else set()
        known.append(kept.union(received))
    known[-1].update(last_held)
    for number, (size, (thrown, received)) in reversed(list(enumerate(draws))):
        kept = known[number + 1].difference(received) if len(received) == size else set()
        known[number].update(kept, thrown)
    return [_low_to_high(cards) if len(cards) == HAND_SIZE else () for cards in known]


def throwing(discards: Sequence[Card]) -> Move:
    """The draw that throws these cards."""
    return Move("draw", len(discards), _low_to_high(discards))


def chips_paid(actions: Iterable[Action], seats: int, round_now: int) -> list[Chips]:
    """What each seat has put in. Once a round is over, a bet that nobody matched has gone back."""
    antes: list[Chips] = [0] * seats
    rounds: list[list[Chips]] = [[0] * seats for _ in range(round_now + 1)]
    for action in actions:
        if action.kind == "ante":
            antes[action.seat] += action.amount
        elif action.kind in ("blind", "call"):
            rounds[action.round][action.seat] += action.amount
        elif action.kind in ("bet", "raise"):
            rounds[action.round][action.seat] = action.amount
    for bets in rounds[:-1]:
        *_, matched, highest = sorted(bets)
        bets[bets.index(highest)] = matched
    return [sum(chips) for chips in zip(antes, *rounds, strict=True)]


def has_hidden_discards(decision: Decision) -> bool:
    """Whether the player had thrown cards that the history does not show."""
    own = [action for action in decision.actions if action.seat == decision.seat]
    return len(decision.seen) < sum(action.amount for action in own if action.kind == "draw")


def _low_to_high(cards: Iterable[Card]) -> _Cards:
    return tuple(in_order(cards))
