"""What each move at a turn of the opening book is worth to a player who has seen some cards.

`Node.advice(dead=)` may solve several subgames to answer that, which takes seconds. Here the book's
own value is corrected by what the seen cards change in a coarse copy of the hand, whose other
errors mostly cancel. On the last round the value is exact.

The two also differ in the player's later play. `advice` keeps to the book, whose play means little
with a hand that it never holds. Here that would be charged to this move, so later play is good.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np

from .._system.caching import cached_property
from ..hands import Hand
from ._best_response import winnings
from ._coarse_hand import Round, coarse_winnings, first_round, stand_ins
from ._profile import PublicState
from ._seen_deck import Deck, SeenDeck
from ._tree import CUT
from .deck import after_draw, dealt, may_draw
from .rules import WHOLE_HAND, Action, Floats, Line
from .solution import opening_book
from .summary import NEVER

# Off the book's lines, this much of the opponent's range may be any hand that draws as they did.
_STRAYING = 0.25


class Values(NamedTuple):
    """A move's value in big blinds, by three accounts. A fold is worth 0."""

    seen: float  # allowing for the cards seen
    by_rank: float  # as the book has it, which sees no cards
    straying: float  # as `seen`, but off the book's lines the opponent may hold almost anything


class BookTurn:
    """A turn of the opening book. It keeps the turns that follow it, and what they have solved."""

    def __init__(self, state: PublicState | None = None, unplayed: bool = False) -> None:
        self._state = state or opening_book().at()._state
        self.unplayed = unplayed  # whether the line has a move that the book as good as never makes
        self.tried = self._state.tried
        self._next: dict[Action, BookTurn] = {}

    def after(self, line: Line) -> BookTurn:
        """The turn after some legal moves."""
        if not line:
            return self
        state, action = self._state, line[0]
        if action not in self._next:
            chances = state.strategy[:, state.actions.index(action)]
            is_rare = (state.ranges[state.position.actor] * chances).sum() < NEVER
            self._next[action] = BookTurn(state.after(action), self.unplayed or bool(is_rare))
        return self._next[action].after(line[1:])

    def chance(self, hand: Hand, action: Action) -> float:
        """How often the book takes an action with a hand."""
        return float(self._state.strategy[hand.rank - 1, self._state.actions.index(action)])

    def values(self, hand: Hand, seen: int) -> dict[Action, Values]:
        """For each action that a hand may take. The mask `seen` has the held and the dead cards."""
        state, place = self._state, hand.rank - 1
        by_rank, usual = self._by_rank[place], state.ranges[self._opponent]
        deck = SeenDeck(seen, hand.playing)
        left = deck.ranks_left()
        if self._round < WHOLE_HAND:
            walk = partial(coarse_winnings, self._first_round, state, hand.rank)
            bias = walk(usual, Deck()) - by_rank  # what the coarse hand gets wrong in any deck

        def against(weights: Floats) -> Floats:
            opposing = weights * left
            if not opposing.any():  # the player has seen a card of every hand that is expected
                opposing = self._any_hand * left
            opposing /= opposing.sum()
            if self._round == WHOLE_HAND:
                return self._with_best_play(opposing)[place, :]
            corrected: Floats = walk(opposing, deck) - bias
            return corrected

        real = straying = against(usual)
        if self.unplayed:
            straying = against((1 - _STRAYING) * usual + _STRAYING * self._any_hand)
        rows = zip(state.actions, np.column_stack([real, by_rank, straying]).tolist(), strict=True)
        return {
            action: Values(0.0, 0.0, 0.0) if action == "fold" else Values(*row)
            for action, row in rows
            if isinstance(action, str) or may_draw()[action, place]
        }

    @cached_property
    def roughness(self) -> float:
        """What the book's own moves lose here by rank, as a mean over the actor's range."""
        values = np.where(np.isnan(self._by_rank), -np.inf, self._by_rank)
        losses = np.nan_to_num(values.max(axis=1, keepdims=True) - self._by_rank)
        own_range = self._state.ranges[1 - self._opponent]
        return float(np.einsum("r,ra,ra->", own_range, self._state.strategy, losses))

    @property
    def _opponent(self) -> int:
        assert self._state.position.actor is not None
        return 1 - self._state.position.actor

    @property
    def _round(self) -> int:
        return self._state.spot.earlier_draws + self._state.position.round

    @cached_property
    def _first_round(self) -> Round:
        return first_round(self._state)

    @cached_property
    def _by_rank(self) -> Floats:
        """By rank and action. Later play is good, even with a hand that the book never holds."""
        if self._state.profile.tree.is_book:
            return self._state.action_values()
        return self._with_best_play(self._state.ranges[self._opponent])

    def _with_best_play(self, opposing: Floats) -> Floats:
        """Past the cut: the values by rank and action, if the actor then plays a best response."""
        state, player = self._state, 1 - self._opponent
        here, profile = state.position, state.profile
        start = here, state.cursor, np.array([opposing, opposing])
        rows = winnings(profile.tree, profile.strategy, *start, player, best=True)
        put_in = here.stake + here.bets[player] * state.spot.bet_sizes[here.round]
        values = rows[1 : 1 + len(state.actions)].T + put_in
        if here.drawing:
            values[~may_draw().T] = np.nan
        return values

    @cached_property
    def _any_hand(self) -> Floats:
        """The opponent's range, if nothing is known of it but how many cards they drew."""
        weights = dealt()
        draws = [move for move in self._state.line if isinstance(move, int)]
        for earlier, cards in enumerate(draws[self._opponent :: 2]):
            weights = after_draw(weights, cards, earlier)
        chances: Floats = weights / weights.sum()
        return chances


def subgame_of(line: Line) -> int | None:
    """The number of the subgame that must be solved for a line, if it passes the book's cut."""
    start = opening_book().at()._state
    here, cursor = start.position, start.cursor
    for action in line:
        cursor = start.profile.tree.after(cursor, start.spot.actions(here).index(action))
        if cursor.decision == CUT:
            return cursor.cut
        here = start.spot.after(here, action)
    return None


def prepare() -> None:
    """Make what all turns share, so that several threads do not each make it."""
    stand_ins()
    Deck().opponents_draw(0)
