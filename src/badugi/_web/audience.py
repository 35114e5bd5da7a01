"""Who is connected to a room, and what each of them is sent."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from hmac import compare_digest
from time import monotonic
from typing import Any

from .._sitting.message import Message, Refusal, message
from .clock import Clock
from .log import Line
from .room import Room
from .seats import Player
from .wording import english, isolated

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@dataclass(eq=False, slots=True)
class Client:
    """One connection. Neither `send` nor `dismiss` waits for the network."""

    key: str
    send: Callable[[str], None]
    dismiss: Callable[..., None]
    player: Player | None = None

    def tell(self, kind: str, **fields: Any) -> None:
        self.send(_to_json({"type": kind, **fields}))


class Audience:
    """Each text that is sent goes twice: as a message, and in English for a simpler client."""

    def __init__(self, room: Room, clock: Clock, most_visitors: int) -> None:
        self.clients: set[Client] = set()
        self._room = room
        self._clock = clock
        self._most_visitors = most_visitors

    def admit(self, client: Client, name: str, insist: bool) -> None:
        """Let a client in: as the player `name` if it has that player's key, or else to watch.

        If another tab has the seat, that tab keeps it unless `insist` is set.
        """
        open_elsewhere = False
        player = self._room.seats.players.get(name)
        if player and compare_digest(player.key, client.key):
            other_tab = next((other for other in self.clients if other.player is player), None)
            if other_tab and insist:
                self.clients.remove(other_tab)
                other_tab.dismiss(message("closed.other_tab"))
            open_elsewhere = other_tab is not None and not insist
            if not open_elsewhere:
                client.player = player
                player.away_since = None
                player.passed = False
        visitors = sum(other.player is None for other in self.clients)
        if not client.player and visitors >= self._most_visitors:
            raise Refusal("closed.visitors", visitors=visitors)
        self.clients.add(client)
        log = self._room.log
        client.tell(
            "welcome",
            lines=log.so_far(name if client.player else None),
            log=_in_english(log.so_far(None)),
            ending=self._room.endings.get(name),
            elsewhere=name if open_elsewhere else None,
        )
        if not client.player:
            client.send(self._state(self._public_json([]), None, []))

    def let_go(self, client: Client) -> None:
        self.clients.remove(client)
        if client.player:
            client.player.away_since = monotonic()

    def dismiss_all(self, farewell: Message) -> None:
        for client in self.clients:
            client.dismiss(farewell, closed=True)
        self.clients.clear()

    def send_to_all(self) -> None:
        news = self._room.log.take_news()
        public_json = self._public_json(news.public)
        for_visitors = self._state(public_json, None, [])
        for client in self.clients:
            if player := client.player:
                client.send(self._state(public_json, player, news.own.get(player.name, [])))
            else:
                client.send(for_visitors)

    def _public_json(self, lines: list[Line]) -> str:
        """What everyone may know. It is turned into text once, however many are told."""
        room = self._room
        return _to_json(
            {
                **room.seats.picture(room.shuffle.names if room.shuffle else room.seats.line_up()),
                **self._clock.picture(),
                "stakes": room.seats.sitting.stakes._asdict(),
                "turn": room.turn,
                "hand": room.hand or None,
                "can_deal": room.can_deal,
                "can_replay": room.last_hand is not None,
                "lines": lines,
                "news": _in_english(lines),
            }
        )

    def _state(self, public_json: str, player: Player | None, own_lines: list[Line]) -> str:
        """What one client is sent: the public part, and a player's own cards, choices and lines."""
        private: dict[str, Any] | None = None
        if player:
            private = {"name": player.name, **self._room.own.get(player.name, {})}
            if player.score:
                private["score"] = player.score
            if own_lines:
                private["lines"] = own_lines
        return f'{{"type":"state","table":{public_json},"you":{_to_json(private)}}}'


def _in_english(lines: list[Line]) -> list[tuple[str, str]]:
    """Each line's kind and text."""
    texts = [(line.kind, english(line.message, isolated)) for line in lines]
    return [(kind, text.capitalize() if kind == "stage" else text) for kind, text in texts]
