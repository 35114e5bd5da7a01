"""One table as the browsers know it: what each may do now, and what follows. It does no I/O."""

import secrets
from typing import Any, cast

from .._sitting.shuffle import Shuffle
from .._sitting.sitting import COMPUTER
from .._sitting.telling import move, stage
from ..errors import BadugiError
from ..game.fairness import SEED_BYTES, commit
from ..game.hand import Game
from ..game.record import hand_record
from ..game.view import ActionName
from . import pictures
from .messages import read_digest
from .pictures import Picture, marked
from .seats import Player, Seats
from .wording import english

LogLine = tuple[str, str]  # its kind, such as "move" or "warning", and its text


class Room:
    """A hand is a `shuffle`, then a `game`, which stays unseen once it is over until `finish`.

    Browsers are shown `hand` and their part of `own`, never the game itself. Whatever raises
    BadugiError has changed nothing.
    """

    def __init__(self, seats: Seats) -> None:
        self.seats = seats
        self.shuffle: Shuffle | None = None
        self.game: Game | None = None
        self.turn = 0  # rises whenever the table starts to wait for something else
        self.hand: Picture = {}
        self.own: dict[str, Picture] = {}
        self.endings: dict[str, Picture] = {}  # each player's last hand, in case they missed it
        self.news: list[LogLine] = []
        self._computer_seed = b""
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

    def take_news(self) -> list[LogLine]:
        """The log's lines since the last call."""
        news, self.news = self.news, []
        return news

    def sit(self, typed: str, key: str) -> Player:
        player = self.seats.sit(typed, key)
        chips = self.seats.sitting.stacks[player.name]
        if self.seats.left_by.pop(player.name, key) == key:
            self._tell(player.name, f"sits down with {chips}")
        else:
            taken = f"sits down on another device, with the {chips} kept under that name"
            self._tell(player.name, taken, "warning")
        return player

    def leave(self, name: str, how: str = "leaves") -> None:
        self._not_in_hand(name)
        self.seats.leave(name)
        self.own.pop(name, None)
        self._tell(name, how)

    def handle(self, player: Player, message: dict[str, Any]) -> None:
        """Do what a seated player asks."""
        name, kind = player.name, message["type"]
        if kind in ("commit", "seed"):
            self._join_in_shuffle(name, message)
        elif kind in ("act", "draw"):
            if player is not self.actor:
                raise BadugiError("It is not your turn.")
            if kind == "act":
                self.act(message["action"])
            else:
                self.draw(message["discards"])
        elif kind == "deal":
            if not self.can_deal:
                raise BadugiError("A hand needs two players with chips, and the last to be over.")
            self.deal()
        elif kind == "buy_in":
            self._not_in_hand(name)
            self._tell(name, f"buys in again for {self.seats.buy_in(name)}")
        else:
            self._sit_out_or_in(player, out=kind == "sit_out")

    def deal(self) -> None:
        """Begin a shuffle with fresh seeds, if enough players are ready."""
        names = self.seats.line_up()
        if len(names) < 2:
            return
        shuffle = self.shuffle = Shuffle(self.seats.sitting.next_deal(), names)
        self.own = {}
        self.turn += 1
        if COMPUTER in names:
            seed = self._computer_seed = secrets.token_bytes(SEED_BYTES)
            party = names.index(COMPUTER) + 1
            shuffle.take_commitment(COMPUTER, commit(shuffle.context, party, seed))
        self._show_shuffle(shuffle)

    def drop_shuffle(self) -> None:
        """Give up on those who keep the shuffle waiting. They are named, and sat out."""
        assert self.shuffle
        shuffle, self.shuffle = self.shuffle, None
        self.hand = self.hand | {"phase": "void"}
        self.turn += 1
        for name in shuffle.awaited:
            self.seats.players[name].out = True
            fault = "withheld a seed" if shuffle.wants_seeds else "sent no commitment"
            self._tell(name, f"{fault}, and is sat out. All seeds are made afresh", "warning")
        if shuffle.wants_seeds:
            self.endings |= dict.fromkeys(shuffle.names, self.hand)

    def act(self, action: str) -> None:
        """Take the actor's turn to bet."""
        assert self.game
        self.game.act(cast(ActionName, action))  # a client's text, which the game checks
        self._after_move(self.game)

    def draw(self, discards: Any) -> None:
        """Take the actor's turn to draw."""
        assert self.game
        self.game.draw(discards or ())
        self._after_move(self.game)

    def play_for_actor(self, why: str = "") -> None:
        """Stand pat, check or fold."""
        assert self.game
        assert self.actor
        if why:
            self._tell(self.actor.name, why, "warning")
        legal = self.game.legal_actions()
        if "draw" in legal:
            self.draw(())
        else:
            self.act("check" if "check" in legal else "fold")

    def finish(self) -> None:
        """Show the result of the game, once it is saved."""
        assert self.game
        game, names, sitting = self.game, self.hand["names"], self.seats.sitting
        self._show_game(game)
        self.hand |= pictures.of_result(hand_record(game))
        for verdict, reasons in self.hand["verdicts"]:
            self.news.append(("result", verdict))
            self.news.extend(("reason", reason) for reason in reasons)
        self.endings |= dict.fromkeys(names, self.hand)
        sitting.finish(names, game)
        for name in names:
            player = self.seats.players[name]
            player.played = True
            player.passed = False
        if sitting.stacks.get(COMPUTER) == 0:
            self._tell(COMPUTER, f"buys in again for {self.seats.buy_in(COMPUTER)}")
        self.shuffle = self.game = None
        self.turn += 1

    def _sit_out_or_in(self, player: Player, out: bool) -> None:
        if player.out == out:
            raise BadugiError("That is so already.")
        player.out = out
        player.passed = False
        self._tell(player.name, "sits out" if out else "sits in")

    def _after_move(self, game: Game) -> None:
        self.turn += 1
        if game.phase != "over":
            self._show_game(game)

    def _join_in_shuffle(self, name: str, message: dict[str, Any]) -> None:
        shuffle = self.shuffle
        if not shuffle or message["context"] != shuffle.context:
            raise BadugiError("That shuffle is over.")
        if message["type"] == "seed":
            shuffle.take_seed(name, read_digest(message["seed"]))
        else:
            shuffle.take_commitment(name, read_digest(message["commitment"]))
            if shuffle.wants_seeds:
                self.turn += 1
                if COMPUTER in shuffle.names:
                    shuffle.take_seed(COMPUTER, self._computer_seed)
        self._show_shuffle(shuffle)
        if not shuffle.awaited:
            self.game = self.seats.sitting.start(shuffle.names, shuffle.deck())
            self.turn += 1
            self._actions_told = 0
            self.news.append(("heading", f"Hand {self.hand['number']}"))
            self._show_game(self.game)

    def _show_shuffle(self, shuffle: Shuffle) -> None:
        self.hand = pictures.of_shuffle(shuffle, self.seats.sitting.hands_played + 1)

    def _show_game(self, game: Game) -> None:
        names = self.hand["names"]
        # A move changes only what its maker and the next actor are shown.
        seats = {self.hand["actor"], game.actor} if self.own else range(len(names))
        views = [game.view(seat) for seat in seats if seat is not None]
        public = views[0]
        for action in public.actions[self._actions_told :]:
            self._tell(names[action.seat], english(move(action)), "move")
        self._actions_told = len(public.actions)
        if public.phase == "drawing" and public.round != self.hand.get("round"):
            self.news.append(("stage", english(stage(public)).capitalize()))
        self.hand = self.hand | pictures.of_play(public)
        self.own |= {names[view.seat]: pictures.of_own(view) for view in views}

    def _not_in_hand(self, name: str) -> None:
        if self.shuffle and name in self.shuffle.names:
            raise BadugiError("That must wait until this hand is over.")

    def _tell(self, name: str, what: str, kind: str = "note") -> None:
        self.news.append((kind, f"{marked(name)} {what}."))
