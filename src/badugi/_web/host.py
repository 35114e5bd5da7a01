"""Runs a room: does what the clients ask, and makes the moves that none of them makes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any, NoReturn

from .._sitting.message import Refusal, message
from ..bots.seating import Move, NoMove, Opponent
from ..errors import BadugiError
from ..game.record import HandRecord, hand_record
from .audience import Audience, Client
from .background import in_background
from .bot_faults import bot_fault
from .clock import Clock
from .coach import Coach
from .limits import Limits
from .replay import of_game
from .requests import read_move, read_request
from .room import Room
from .seats import Player
from .wording import explained


class Host:
    """`save` writes a hand to the disk. `timer` and `auto_deal` are as for `Clock`."""

    def __init__(
        self,
        room: Room,
        save: Callable[[HandRecord], object],
        limits: Limits,
        *,
        timer: float | None = None,
        auto_deal: float | None = None,
        hints: bool = False,
    ) -> None:
        self.room = room
        self.limits = limits
        self.clock = Clock(room, limits, timer, auto_deal)
        self.audience = Audience(room, self.clock, limits.visitors)
        self.coach = Coach(room.seats, self._publish) if hints else None
        self.first_faults: dict[str, str] = {}  # of each bot, in full: they name its cards
        self._save = save
        self._farewell = message("closed.by_host")
        self._woken = asyncio.Event()  # set when the clock starts again

    async def run(self) -> NoReturn:
        """Do whatever the table waits for that no client does. Only an error ends this."""
        while True:
            self._woken.clear()
            await self._step()

    def close(self) -> None:
        self.audience.dismiss_all(self._farewell)

    def connect(self, client: Client, name: str, insist: bool) -> None:
        self.audience.admit(client, name, insist)
        if client.player:
            self._publish()

    def disconnect(self, client: Client) -> None:
        if client in self.audience.clients:
            self.audience.let_go(client)
            if client.player:
                self._publish()

    def receive(self, client: Client, text: object) -> None:
        """Do what a client asks, or tell that client why not."""
        if client not in self.audience.clients:
            return
        try:
            request = read_request(text)
            match request["type"]:
                case "ping":
                    client.tell("pong")
                case "ledger":
                    client.tell("ledger", rows=self.room.seats.ledger_rows())
                case "replay":
                    self._send_replay(client)
                case _:
                    self._change_table(client, request)
                    self._publish()
        except Refusal as refusal:
            client.tell("refused", **explained(refusal.message))

    def _send_replay(self, client: Client) -> None:
        room = self.room
        if not room.last_hand:
            raise Refusal("refused.no_replay")
        number, seat = room.seats.sitting.hands_played, room.seat_in_last_hand(client.player)
        client.tell("replay", number=number, replay=of_game(room.last_hand, number, seat))

    def _change_table(self, client: Client, request: dict[str, Any]) -> None:
        room, player = self.room, client.player
        if "turn" in request and request["turn"] != room.turn:
            raise Refusal("refused.moved_on")
        if not player:
            if request["type"] != "sit":
                raise Refusal("refused.not_seated")
            client.player = room.seats.sit(request["name"], client.key)
            return
        match request["type"]:
            case "sit":
                raise Refusal("refused.seated")
            case "leave":
                room.leave(player.name)
                client.player = None
            case "sit_out" | "sit_in" as kind:
                room.seats.sit_out_or_in(player, out=kind == "sit_out")
            case "buy_in":
                room.buy_in(player.name)
            case "free_seat":
                self._free_seat(request["name"])
            case "deal":
                room.deal()
            case "commit" | "seed":
                room.join_in_shuffle(player.name, request)
            case "act" | "draw":
                self._take_turn(player, request)
            case "move_on":
                self._move_past_actor()

    def _take_turn(self, player: Player, request: dict[str, Any]) -> None:
        if player is not self.room.actor:
            raise Refusal("refused.not_your_turn")
        view = self.room.actors_view()
        move = read_move(request, view)
        self.room.play(move)
        player.late = False
        if self.coach:
            self.coach.note(player, view, move)

    def _free_seat(self, name: str) -> None:
        player = self.room.seats.players.get(name)
        away_since = player.away_since if player else None
        if away_since is None or monotonic() - away_since < self.limits.away_seconds:
            raise Refusal("refused.not_away")
        self.room.leave(name, freed=True)

    def _move_past_actor(self) -> None:
        actor, patience = self.room.actor, self.clock.patience()
        if not actor or patience is None or patience > 0:
            raise Refusal("refused.still_has_time")
        actor.out = actor.passed = True
        self.room.play_for_actor(message("log.gone", name=actor.name))

    async def _step(self) -> None:
        """Make the table's own next move, or else sleep until there may be one."""
        room = self.room
        actor, time_left = room.actor, self.clock.time_left()
        if room.awaits_saving:
            await self._save_and_finish()
        elif actor and actor.passed:  # the others have stopped waiting for this player
            room.play_for_actor()
        elif actor and actor.bot:
            await self._play_for_bot(actor, actor.bot)
        elif time_left is None or time_left > 0:
            await self._sleep_until_woken(at_most=time_left)
            return
        elif actor:
            self._play_for_late(actor)
        elif room.shuffle:
            room.drop_shuffle()
            self._publish()
            if room.can_deal:
                room.deal()
        else:
            room.deal()
        self._publish()

    async def _sleep_until_woken(self, at_most: float | None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(at_most):
                await self._woken.wait()

    async def _save_and_finish(self) -> None:
        assert self.room.game
        try:
            await asyncio.to_thread(self._save, hand_record(self.room.game))
        except (BadugiError, OSError):
            self._farewell = message("closed.not_saved")
            raise
        self.room.finish()

    def _play_for_late(self, actor: Player) -> None:
        # Unless they are sat out, a table that deals by itself takes their blinds all night.
        if actor.late and self.clock.auto_deal is not None and not actor.out:
            actor.out = True
            self.room.play_for_actor(message("log.out_of_time_again", name=actor.name))
        else:
            actor.late = True
            self.room.play_for_actor(message("log.out_of_time", name=actor.name))

    async def _play_for_bot(self, actor: Player, bot: Opponent) -> None:
        view = self.room.actors_view()
        thinking = in_background(partial(bot.choose, view))
        await asyncio.sleep(self.limits.computer_seconds)
        await asyncio.wait([thinking], timeout=self.limits.stuck_bot_seconds)
        if not thinking.done():
            # It is not asked again while it still runs.
            actor.out = actor.passed = True
            fault = f"it gave no answer in {self.limits.stuck_bot_seconds:g} seconds"
            self.first_faults.setdefault(bot.name, fault)
            thinking.add_done_callback(partial(self._bring_back, actor))
            self.room.play_for_actor(message("log.gone", name=actor.name))
            return
        try:
            self.room.play(thinking.result())
        except NoMove as error:
            self.first_faults.setdefault(bot.name, error.details)
            self.room.play_for_actor(bot_fault(bot, error, seats=len(view.stacks)))

    def _bring_back(self, bot: Player, thinking: asyncio.Future[Move]) -> None:
        thinking.exception()  # whatever came of it, it is too late
        self.room.seats.sit_out_or_in(bot, out=False)
        self._publish()

    def _publish(self) -> None:
        """Follow any change: start the clock if a new wait has begun, and tell every client."""
        if self.clock.follow():
            self._woken.set()
        # Nobody learns a result before it is on the disk. `_step` publishes again once it is.
        if not self.room.awaits_saving:
            self.audience.send_to_all()
