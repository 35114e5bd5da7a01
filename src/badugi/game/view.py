"""What one seat may know."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any

from ..cards import Card
from ..hands import Hand
from .betting import Phase


@dataclass(frozen=True, slots=True)
class Action:
    """One thing that the whole table saw.

    `kind` is "ante", "blind", "fold", "check", "call", "bet", "raise" or "draw". `amount` is the
    chips posted or called, the level that a bet or raise made, or the number of cards drawn.
    """

    round: int
    seat: int
    kind: str
    amount: int


@dataclass(frozen=True, slots=True)
class View:
    """A seat's own cards, and the table's public state. It has no link back to the game."""

    seat: int
    cards: tuple[Card, ...]
    discards: tuple[Card, ...]
    names: tuple[str, ...] | None
    phase: Phase
    round: int
    actor: int | None
    legal_actions: tuple[str, ...]
    to_call: int
    raise_to: int | None
    pot: int
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    folded: tuple[bool, ...]
    actions: tuple[Action, ...]
    payoffs: tuple[int, ...] | None
    showdown: dict[int, Hand] | None

    def to_dict(self) -> dict[str, Any]:
        """The same as plain data for JSON. Cards are text, and so are the seats of `showdown`."""
        return {field.name: _plain(getattr(self, field.name)) for field in fields(self)}


def _plain(value: Any) -> Any:
    match value:
        case Card():
            return str(value)
        case tuple():
            return [_plain(item) for item in value]
        case dict():
            return {str(seat): _plain(hand) for seat, hand in value.items()}
        case Action():
            return {name: getattr(value, name) for name in ("round", "seat", "kind", "amount")}
        case Hand():
            names = "cards", "playing", "label", "rank"
            return {name: _plain(getattr(value, name)) for name in names}
    return value
