"""A turn at a real table, as `Tables` would show it.

Nobody runs out of chips at `Tables`, so the hand is told as if nobody had: a player who is all
in checks or calls at every turn, and a short bet or raise is a full one.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..cards import Card
from ..game.betting import blind_seats
from ..game.tables import ACTIONS, CALL, FOLD, RAISE, STAND_PAT
from ..game.view import Action
from .features import Parts, feature_count, parts_of

BETTING_ACTIONS = {"fold": FOLD, "check": CALL, "call": CALL, "bet": RAISE, "raise": RAISE}


class Turn(NamedTuple):
    """What the actor knows, but for the chips. Seats and rounds are numbered as in `Game`."""

    players: int
    cap: int
    seat: int
    round: int
    cards: Sequence[Card]
    draws: Sequence[tuple[Sequence[Card], Sequence[Card]]]  # its own: thrown and received
    actions: Iterable[Action]
    drawing: bool
    faces_bet: bool
    may_raise: bool


def as_arrays(turn: Turn) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """The observation and the legal actions, each as a batch of one."""
    observations = np.zeros((1, feature_count(turn.players, turn.cap)), np.uint8)
    parts = parts_of(observations)
    parts.hand[0, list(turn.cards)] = 1
    for number, (thrown, received) in enumerate(turn.draws):
        parts.thrown[0, number, list(thrown)] = 1
        parts.received[0, number, list(received)] = 1
    parts.seat[0, turn.seat] = 1
    parts.round[0, turn.round] = 1
    parts.drawing[0] = turn.drawing

    line = _Line(parts, turn.players, turn.cap)
    for action in turn.actions:
        line.add(action)
    line.skip_to_round(turn.round)

    legal = np.zeros((1, ACTIONS), np.bool_)
    if turn.drawing:
        legal[0, STAND_PAT:] = True
    else:
        line.skip_to_seat(turn.seat)
        legal[0, FOLD] = turn.faces_bet
        legal[0, CALL] = True
        legal[0, RAISE] = turn.may_raise and not line.is_capped
    return observations, legal


def discards_of(action: int, cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards that an action of `Tables` throws."""
    places = action - STAND_PAT
    return tuple(card for place, card in enumerate(sorted(cards)) if places >> place & 1)


class _Line:
    """Writes the public moves into an observation, with those of the players who were skipped."""

    def __init__(self, parts: Parts, players: int, cap: int) -> None:
        self._parts, self._players, self._cap = parts, players, cap
        parts.still_in[0] = 1
        self._round = 0
        self._bets = 1  # in this round, where the big blind is the first
        self._waiting = self._still_in()
        self._next_seat = (blind_seats(players)[1] + 1) % players

    @property
    def is_capped(self) -> bool:
        return self._bets == self._cap

    def add(self, action: Action) -> None:
        self.skip_to_round(action.round)
        if action.kind == "draw":
            self._parts.draws[0, action.round - 1, action.seat, action.amount] = 1
        elif action.kind in BETTING_ACTIONS:
            self.skip_to_seat(action.seat)
            self._take_turn(BETTING_ACTIONS[action.kind])

    def skip_to_round(self, number: int) -> None:
        while self._round < number:
            while self._waiting:
                self._skip_seat()
            self._round += 1
            self._bets = self._next_seat = 0
            self._waiting = self._still_in()

    def skip_to_seat(self, seat: int) -> None:
        while self._next_seat != seat:
            self._skip_seat()

    def _skip_seat(self) -> None:
        if self._next_seat in self._waiting:
            self._take_turn(CALL)
        else:
            self._next_seat = (self._next_seat + 1) % self._players

    def _take_turn(self, action: int) -> None:
        seat = self._next_seat
        # A real cap does not count the smallest all-ins, so a round can outgrow the observation.
        if action == RAISE and self.is_capped:
            action = CALL
        marks = self._parts.bets[0, self._round, self._bets, seat]
        marks[:] = 0  # past the cap, a seat may act twice at one level
        marks[action] = 1
        if action == FOLD:
            self._parts.still_in[0, seat] = 0
        elif action == RAISE:
            self._bets += 1
            self._waiting = self._still_in()
        self._waiting.discard(seat)
        self._next_seat = (seat + 1) % self._players

    def _still_in(self) -> set[int]:
        return set(np.flatnonzero(self._parts.still_in[0]).tolist())
