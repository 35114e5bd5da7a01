"""One table as the browsers know it: what each may do now, and what follows. It does no I/O."""

import secrets
from typing import Any

from .._sitting.message import Message, Refusal, cards, message
from .._sitting.shuffle import Shuffle
from .._sitting.telling import move, stage
from ..bots.seating import Move, make_move, passive_move
from ..game.fairness import SEED_BYTES, commit
from ..game.hand import Game
from ..game.record import HandRecord, hand_record
from ..game.view import View
from ..hands import in_order
from . import pictures
from .pictures import Picture
from .requests import read_digest
from .seats import Player, Seats


class Room:
    """A hand is a `shuffle`, then a `game`, which stays unseen once it is over until `finish`.

    Browsers are shown `hand` and their part of `own`, never the game itself. Whatever raises
    Refusal has changed nothing.
    """

    def __init__(self, seats: Seats) -> None:
        self.seats = seats
        self.log = seats.log
        self.shuffle: Shuffle | None = None
        self.game: Game | None = None
        self.turn = 0  # rises whenever the table starts to wait for something else
        self.hand: Picture = {}
        self.own: dict[str, Picture] = {}
        self.endings: dict[str, Picture] = {}  # each player's last hand, in case they missed it
        self.last_hand: HandRecord | None = None
        self._last_players: list[Player] = []  # of that hand, by seat
        self._bot_seeds: dict[str, bytes] = {}
        self._actions_told = 0

    @property
    def actor(self) -> Player | None:
        seat = self.game.actor if self.game else None
        return None if seat is None else self.seats.players[self.hand["names"][seat]]

    @property
    def can_deal(self) -> bool:
        return not self.shuffle and len(self.seats.line_up()) >= 2

    @property
    def awaits_saving(self) -> bool:
        """Whether a game is over, and `finish` has not yet shown its result."""
        return self.game is not None and self.game.actor is None

    def actors_view(self) -> View:
        assert self.game
        return self.game.view(self.hand["actor"])

    def seat_in_last_hand(self, player: Player | None) -> int | None:
        """Someone who has since sat down under a player's name had none."""
        return next((s for s, other in enumerate(self._last_players) if other is player), None)

    def leave(self, name: str, freed: bool = False) -> None:
        self._not_in_hand(name)
        self.seats.leave(name, freed)
        self.own.pop(name, None)

    def buy_in(self, name: str) -> None:
        self._not_in_hand(name)
        self.seats.buy_in(name)

    def deal(self) -> None:
        """Begin a shuffle with fresh seeds."""
        if not self.can_deal:
            raise Refusal("refused.cannot_deal")
        names = self.seats.line_up()
        shuffle = self.shuffle = Shuffle(self.seats.sitting.next_deal(), names)
        self.own = {}
        self.turn += 1
        bots = [name for name in names if self.seats.players[name].bot]
        self._bot_seeds = {name: secrets.token_bytes(SEED_BYTES) for name in bots}
        for name, seed in self._bot_seeds.items():
            shuffle.take_commitment(name, commit(shuffle.context, names.index(name) + 1, seed))
        self._after_commitment(shuffle)

    def join_in_shuffle(self, name: str, request: dict[str, Any]) -> None:
        """Take a player's commitment or seed."""
        shuffle = self.shuffle
        if not shuffle or request["context"] != shuffle.context:
            raise Refusal("refused.shuffle_over")
        if request["type"] == "commit":
            shuffle.take_commitment(name, read_digest(request["commitment"]))
            self._after_commitment(shuffle)
        else:
            shuffle.take_seed(name, read_digest(request["seed"]))
            self._show_shuffle_or_start(shuffle)

    def drop_shuffle(self) -> None:
        """Give up on those who keep the shuffle waiting. They are named, and sat out."""
        assert self.shuffle
        shuffle, self.shuffle = self.shuffle, None
        self.hand = self.hand | {"phase": "void"}
        self.turn += 1
        fault = "log.no_seed" if shuffle.wants_seeds else "log.no_commitment"
        for name in shuffle.awaited:
            self.seats.players[name].out = True
            self.log.tell("warning", message(fault, name=name))
        if shuffle.wants_seeds:
            self.endings |= dict.fromkeys(shuffle.names, self.hand)

    def play(self, chosen: Move) -> None:
        """Take the actor's turn."""
        assert self.game
        make_move(self.game, chosen)
        self.turn += 1
        if self.game.phase != "over":
            self._show_game(self.game)

    def play_for_actor(self, why: Message | None = None) -> None:
        """Stand pat, check or fold."""
        if why:
            self.log.tell("warning", why)
        self.play(passive_move(self.actors_view()))

    def finish(self) -> None:
        """Show the result of the game, once it is saved."""
        assert self.game
        game, names = self.game, self.hand["names"]
        self._show_game(game)
        self.last_hand = hand_record(game)
        self._last_players = [self.seats.players[name] for name in names]
        self.hand |= pictures.of_result(self.last_hand)
        for verdict, reasons in self.hand["verdict_messages"]:
            self.log.tell("result", verdict)
            for reason in reasons:
                self.log.tell("reason", reason)
        self.endings |= dict.fromkeys(names, self.hand)
        self.seats.settle(names, game)
        self.shuffle = self.game = None
        self.turn += 1

    def _after_commitment(self, shuffle: Shuffle) -> None:
        if shuffle.wants_seeds:
            self.turn += 1
            for name, seed in self._bot_seeds.items():
                shuffle.take_seed(name, seed)
        self._show_shuffle_or_start(shuffle)

    def _show_shuffle_or_start(self, shuffle: Shuffle) -> None:
        number = self.seats.sitting.hands_played + 1
        self.hand = pictures.of_shuffle(shuffle, number)
        if shuffle.awaited:
            return
        game = self.game = self.seats.sitting.start(shuffle.names, shuffle.deck())
        self.turn += 1
        self._actions_told = 0
        self.log.tell("heading", message("log.hand", number=number))
        for seat, name in enumerate(shuffle.names):
            dealt = cards(in_order(game.cards(seat)))
            self.log.tell_only(name, "own", message("own.dealt", cards=dealt))
        self._show_game(game)

    def _show_game(self, game: Game) -> None:
        names = self.hand["names"]
        # A move changes only what its maker and the next actor are shown.
        seats = {self.hand["actor"], game.actor} if self.own else range(len(names))
        views = {seat: game.view(seat) for seat in seats if seat is not None}
        public = next(iter(views.values()))
        for action in public.actions[self._actions_told :]:
            name = names[action.seat]
            self.log.tell("move", message("log.move", name=name, move=move(action)))
            if action.kind == "draw" and action.amount:
                self.log.tell_only(name, "own", _last_draw(views[action.seat]))
        self._actions_told = len(public.actions)
        if public.phase == "drawing" and public.round != self.hand.get("round"):
            self.log.tell("stage", stage(public))
        self.hand = self.hand | pictures.of_play(public)
        self.own |= {names[seat]: pictures.of_own(view) for seat, view in views.items()}

    def _not_in_hand(self, name: str) -> None:
        if self.shuffle and name in self.shuffle.names:
            raise Refusal("refused.in_hand")


def _last_draw(view: View) -> Message:
    thrown, received = view.draws[-1]
    held = cards(in_order(view.cards), new=received)
    return message("own.drew", thrown=cards(in_order(thrown)), cards=held)
