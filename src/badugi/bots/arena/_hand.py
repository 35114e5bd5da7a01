"""One hand in the arena, as its events tell it.

Only the events count, and never the bot's own answers: the arena replaces one that comes late.
"""

from __future__ import annotations

from ...cards import Card, names_of
from ...errors import BadugiError
from ...game.betting import LAST_ROUND
from ...game.dealing import HAND_SIZE
from ...game.view import Action
from .._observing import Turn
from ._messages import Message, cards, field, number


class ArenaHand:
    """`start` is the hand's `hand-start` message."""

    def __init__(self, players: int, cap: int, start: Message) -> None:
        self._players, self._cap = players, cap
        self._seat = self._seat_in(start)
        self._round = 0
        self._cards: tuple[Card, ...] = ()
        self._draws: list[tuple[tuple[Card, ...], tuple[Card, ...]]] = []
        self._actions: list[Action] = []

    def follow(self, event: Message) -> None:
        """Take in an event. Those of the chips and the showdown change nothing that a bot sees."""
        match event.get("event"):
            case "street-start":
                self._round = number(event, "street", self._round, LAST_ROUND)
            case "deal-hole" if self._seat_in(event) == self._seat:
                self._cards = cards(event, "cards", HAND_SIZE)
            case "acted":
                kind = field(field(event, "action", dict), "kind", str)
                if kind in ("fold", "check", "call", "bet", "raise"):
                    self._actions.append(Action(self._round, self._seat_in(event), kind, 0))
            case "draw-result":
                self._follow_draw(event)

    def turn(self, decision: Message) -> Turn:
        """The bot's turn. What is legal is the arena's to say."""
        if not self._cards:
            raise BadugiError("the bot is asked to act before it has any cards")
        return Turn(
            players=self._players,
            cap=self._cap,
            seat=self._seat,
            round=self._round,
            cards=self._cards,
            draws=self._draws,
            actions=self._actions,
            drawing=decision["kind"] == "draw",
            faces_bet=decision.get("call") is not None,
            may_raise=bool(decision.get("bet") or decision.get("raise")),
        )

    def _follow_draw(self, event: Message) -> None:
        seat, count = self._seat_in(event), number(event, "count", 0, HAND_SIZE)
        earlier = sum((action.seat, action.kind) == (seat, "draw") for action in self._actions)
        if earlier != self._round - 1:
            raise BadugiError(f"a seat's draw number {earlier + 1} is on street {self._round}")
        self._actions.append(Action(self._round, seat, "draw", count))
        if seat != self._seat:
            return
        thrown, received = cards(event, "discarded", count), cards(event, "drawn", count)
        kept = set(self._cards).difference(thrown)
        held = kept.union(received)
        if len(kept) != HAND_SIZE - count or len(held) != HAND_SIZE:
            raise BadugiError(f"this draw does not fit the bot's cards, {names_of(self._cards)}")
        self._cards = tuple(held)
        self._draws.append((thrown, received))

    def _seat_in(self, message: Message) -> int:
        """The arena's button is its seat 0, and ours is the last."""
        return (number(message, "seat", 0, self._players - 1) - 1) % self._players
