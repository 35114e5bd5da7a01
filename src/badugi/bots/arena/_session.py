"""A match in the arena, from `hello` to `match-end`."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from typing import TextIO

from ...errors import BadugiError, naming, quote
from ...game.arguments import read_stakes
from ...game.betting import MOST_SEATS
from ...game.tables import CALL, FOLD, STAND_PAT
from .._observing import Turn, as_arrays, discards_of
from ..asking import Bot, BotError, ask
from ..seating import check_stakes, check_table
from ._clock import ArenaClock
from ._hand import ArenaHand
from ._messages import LONGEST_LINE, Message, field, number, read_message

PROTOCOL = 1
GAME = "badugi-fl"


def play_match(
    bot: Bot, name: str, incoming: TextIO, outgoing: TextIO, tell: Callable[[str], None]
) -> None:
    """Answer the arena until the match or the input ends. `tell` is for the bot's faults."""
    session = _Session(bot, name, tell)
    lines = iter(partial(incoming.readline, LONGEST_LINE + len("\r\n")), "")
    for line_number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        with naming(f"the arena, line {line_number}"):
            message = read_message(line)
            if message.get("t") == "match-end":
                return
            answer = session.answer(message)
        if answer:
            print(json.dumps(answer, separators=(",", ":")), file=outgoing, flush=True)


class _Session:
    def __init__(self, bot: Bot, name: str, tell: Callable[[str], None]) -> None:
        self._bot, self._name, self._tell = bot, name, tell
        self._table: tuple[int, int] | None = None  # the players and the cap
        self._hand: ArenaHand | None = None
        self._clock = ArenaClock()

    def answer(self, message: Message) -> Message | None:
        """Most messages want no answer, and those of a later protocol are passed over."""
        match message.get("t"):
            case "hello":
                self._table = _table_in(message)
                check_table(self._bot, self._name, *self._table)
                return {"t": "join"}
            case "hand-start":
                if self._table is None:
                    raise BadugiError('a hand starts before "hello"')
                self._hand = ArenaHand(*self._table, message)
            case "event" if self._hand:
                self._hand.follow(field(message, "ev", dict))
            case "act":
                return self._answer_in_time(message)
        return None

    def _answer_in_time(self, message: Message) -> Message | None:
        if self._hand is None:
            raise BadugiError('the bot is asked to act before "hand-start"')
        decision = field(message, "decision", dict)
        if (kind := field(decision, "kind", str)) not in ("wager", "draw"):
            raise BadugiError(f"{GAME} has no decision of the kind {quote(kind)}")
        turn = self._hand.turn(decision)
        allowed_ms = message.get("deadline_ms")
        if allowed_ms is not None:
            allowed_ms = number(message, "deadline_ms", 0, 2**64 - 1)
        self._clock.start_turn(allowed_ms)
        if self._clock.is_late():  # it was asked while the bot was busy with an earlier turn
            return None
        action = _in_the_arenas_terms(self._choose(turn), turn, decision)
        if self._clock.is_late():
            self._tell(
                f"the bot {self._name} is late where the arena allows {allowed_ms:,} ms, so its "
                "answer is not sent"
            )
            return None
        return {"t": "action", "action": action}

    def _choose(self, turn: Turn) -> int:
        try:
            return int(ask(self._bot, self._name, *as_arrays(turn))[0])
        except BotError as error:
            if turn.drawing:
                action, verb = STAND_PAT, "stands pat"
            else:
                action, verb = (FOLD, "folds") if turn.faces_bet else (CALL, "checks")
            self._tell(f"{error}\nIt {verb}.")
            return action


def _table_in(hello: Message) -> tuple[int, int]:
    """The players and the cap, if a bot can play this match."""
    if (protocol := field(hello, "proto", int)) != PROTOCOL:
        raise BadugiError(f"the protocol is version {protocol}, and badugi speaks {PROTOCOL}")
    if (game := field(hello, "game_id", str)) != GAME:
        raise BadugiError(f'the game is {quote(game)}, and a bot plays only "{GAME}"')
    betting, stakes = field(hello, "betting", dict), field(hello, "stakes", dict)
    if (limit := field(betting, "kind", str)) != "fixed-limit":
        raise BadugiError(f'the betting is {quote(limit)}, and a bot plays only "fixed-limit"')
    if betting.get("raise_cap") is None:
        raise BadugiError("the raises have no cap, and a bot's observation needs one")
    cap = field(betting, "raise_cap", int)
    blinds = field(stakes, "small_blind", int), field(stakes, "big_blind", int)
    ante = field(stakes, "ante", int) if "ante" in stakes else 0
    # The arena's bets are the big blind, and twice that.
    check_stakes(read_stakes(blinds, small_bet=blinds[1], big_bet=None, ante=ante, cap=cap))
    return number(hello, "seat_count", 2, MOST_SEATS), cap


def _in_the_arenas_terms(action: int, turn: Turn, decision: Message) -> Message:
    if turn.drawing:
        return {"kind": "discard", "cards": list(map(str, discards_of(action, turn.cards)))}
    if action == FOLD:
        return {"kind": "fold"}
    if action == CALL:
        return {"kind": "call" if turn.faces_bet else "check"}
    kind = "bet" if decision.get("bet") else "raise"
    return {"kind": kind, "to": field(field(decision, kind, dict), "min_to", int)}
