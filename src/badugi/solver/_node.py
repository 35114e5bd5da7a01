"""One point of a solution: who acts, what each rank does, and what that is worth."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..cards import Card, Cards, names_of
from ..errors import BadugiError, count_of, quote
from ..hands import Hand, evaluate
from ._deck import RANKS, ROW, after_draw, dealt, may_draw
from ._rules import Action, Floats, Line, Position, place_of
from ._tree import Memory

if TYPE_CHECKING:
    from ._profile import Profile


@dataclass(frozen=True, slots=True)
class Choice:
    """An action that some cards may take. `discard` is empty unless it draws."""

    action: Action
    chance: float
    value: float
    discard: tuple[Card, ...]


class Node:
    """The point that a line of play leads to. Arrays are by rank, and their row 0 is unused."""

    def __init__(
        self, profile: Profile, line: Line, here: Position, memory: Memory, ranges: Floats
    ) -> None:
        self._profile = profile
        self._spot = profile.tree.spot
        self._here = here
        self._memory = memory
        self._ranges = ranges
        self.line = line
        self.actor = here.actor
        self.actions = self._spot.actions(here)
        self.pot = self._spot.pot_at(here)
        self.draws = self._spot.draws - here.round

    @cached_property
    def strategy(self) -> Floats:
        """The chance that each rank takes each action."""
        rows = np.zeros((5, ROW), np.float32)
        if self.actor is not None:
            self._profile.strategy.read(self._memory, self.actor, self._here.round, rows)
        chances = rows[: len(self.actions), :RANKS].T.astype(float)
        return _by_rank(chances / chances.sum(axis=1, keepdims=True))

    @cached_property
    def ev(self) -> Floats:
        """What each rank takes from the pot by each action, less what it still puts in.

        So a fold is worth 0. A draw of fewer cards than a rank lacks has NaN.
        """
        if self.actor is None:
            return _by_rank(np.zeros((RANKS, 0)))
        ev = self._profile.action_values(self)
        if self._here.drawing:
            ev[~may_draw().T] = np.nan
        elif self.actions[0] == "fold":
            ev[:, 0] = 0
        return _by_rank(ev)

    @cached_property
    def ranges(self) -> Floats:
        """For each player, the chance of each rank after this line."""
        return _by_rank(self._ranges.T).T

    def advice(self, cards: Cards) -> tuple[Choice, ...]:
        """Each action that these four cards may take, in the order of `actions`."""
        hand = evaluate(cards)
        if len(hand.cards) != 4:
            held = count_of(len(hand.cards), "card")
            raise BadugiError(f"{quote(names_of(hand.cards))}: {held}, where a holding has four")
        if self.actor is None:
            raise BadugiError(f"nobody acts {place_of(self.line)}: the hand is over")
        rows = zip(self.actions, self.strategy[hand.rank], self.ev[hand.rank], strict=True)
        return tuple(
            Choice(action, float(chance), float(value), discards(hand, action))
            for action, chance, value in rows
            if isinstance(action, str) or may_draw()[action, hand.rank - 1]
        )

    def _after(self, given: object) -> Node:
        action = self._spot.read_action(self.line, self._here, given)
        choice = self.actions.index(action)
        assert self.actor is not None
        ranges = self._ranges.copy()
        held = ranges[self.actor]
        able = may_draw()[choice] if self._here.drawing else 1
        # An action that the range never takes says nothing of it, but that the action was legal.
        taken = self.strategy[1:, choice] + self._profile.doubt * able
        guesses = (held * taken, held * able, dealt() * able)
        held = next(guess for guess in guesses if guess.any())
        if self._here.drawing:
            held = after_draw(held, choice, self._spot.earlier_draws + self._here.round)
        ranges[self.actor] = held / held.sum()
        here = self._spot.after(self._here, action)
        memory = self._profile.tree.after(self._memory, choice)
        return self._profile.node((*self.line, action), here, memory, ranges)

    def __repr__(self) -> str:
        turn = "the hand is over" if self.actor is None else f"player {self.actor} to act"
        return f"<Node {place_of(self.line)}: {turn}>"


def discards(hand: Hand, action: Action) -> tuple[Card, ...]:
    """What an action throws: for a draw, all but the lowest cards that play."""
    if isinstance(action, str) or action == 0:
        return ()
    kept = sorted(hand.playing, key=lambda card: (card // 4 + 1) % 13)[: 4 - action]
    return tuple(card for card in hand.cards if card not in kept)


def _by_rank(rows: Floats) -> Floats:
    table = np.vstack([np.zeros(rows.shape[1]), rows])
    table.flags.writeable = False
    return table
