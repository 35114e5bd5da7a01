"""A coarse copy of the book's hand, small enough to walk in milliseconds with any deck.

The round under way is the book's own. After each draw, all the lines in which the players took the
same numbers of cards (none, one, or more) become one, which is played like a common line of that
kind: its *stand-in*. So nothing is solved but the nine stand-ins past the cut, once and briefly.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, reduce
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.blockers.coarse import play_round
from ._profile import Profile, PublicState
from ._safe_book import SafeBook
from ._seen_deck import Deck, Singles, after
from ._tables import new_tables
from ._training import Trainer
from ._tree import CUT
from .deck import RANKS, dealt
from .rules import DRAWS, WHOLE_HAND, Floats
from .solution import opening_book

_KINDS_OF_DRAW = 3  # none, one, or more
_STAND_IN_ITERATIONS = 120  # a third as many make the error half as large again
_ANY_HAND = 0.05  # of a stand-in's ranges, so that every hand learns to play there

_DRAWS = np.array(list(product(DRAWS, repeat=2)))  # by a draw's number, each player's cards
# By a draw's number, that of its stand-in.
_STAND_IN_OF = np.minimum(_DRAWS, _KINDS_OF_DRAW - 1) @ [_KINDS_OF_DRAW, 1]


class _End(NamedTuple):
    """One way for a betting round and its draw to go."""

    first_action: int  # its place among the turn's actions
    reach: Floats  # by player and rank, the chance that they make their own moves
    paid: float  # in this round: by each player, or by the one who folds
    folds: int = 0  # what player 0 wins of the stake by a fold: 1 or -1
    draw: int = 0  # its number


class Round(NamedTuple):
    """Every end of a round, along some lines whose rounds have the same shape."""

    number: int
    is_last: bool
    bucket_of: NDArray[np.int16]  # by rank
    reach: Singles  # by line, end, player and bucket
    # By end, as in `_End`:
    first_actions: NDArray[np.int8]  # or -1, in a round that follows every first action
    paid: Floats
    folds: NDArray[np.int8]
    draws: NDArray[np.uint8]


def first_round(state: PublicState) -> Round:
    """The rest of the round at a turn, whose actor may take any action with any hand."""
    return _round([state], any_first_action=True)


def coarse_winnings(
    first: Round, state: PublicState, rank: int, opposing: Floats, deck: Deck
) -> Floats:
    """By action at the turn of `first`, what the actor wins with a rank against a range."""
    player = state.position.actor
    assert player is not None
    start = np.zeros((1, 2, RANKS), np.float32)
    start[0, player, rank - 1], start[0, 1 - player] = 1, opposing
    rounds = [first, *stand_ins()[first.number :]]
    draws = {}  # by round and player
    for since, now in enumerate(rounds[:-1]):
        draws[now.number, player] = deck.own_draw(now.number, since)
        draws[now.number, 1 - player] = deck.opponents_draw(now.number)

    won = np.zeros(len(state.actions))  # by player 0
    for action in range(len(won)):
        ranges, stakes = start, np.array([state.position.stake], float)
        for now in rounds:
            taking = np.empty((2, len(_DRAWS), now.reach.shape[-1]), np.float32)
            held, staked = np.zeros((2, len(_DRAWS), RANKS), np.float32), np.zeros(len(_DRAWS))
            won[action] += play_round(now, action, ranges, stakes, taking, held, staked)
            if not staked.any():  # every hand has ended
                break
            ranges, stakes = _next_round(held, staked, [draws[now.number, p] for p in (0, 1)])
    return -won if player else won


def _next_round(held: Singles, staked: Floats, draws: list[Singles]) -> tuple[Singles, Floats]:
    """By stand-in, the ranges after the draw, whose sums multiply to its chance, and the stake."""
    made = np.flatnonzero(staked)
    drawn = np.stack([after(draws[p], held[p, made], _DRAWS[made, p]) for p in (0, 1)], axis=1)
    ranges = np.zeros((_KINDS_OF_DRAW**2, 2, RANKS), np.float32)
    for stand_in, both in zip(_STAND_IN_OF[made], drawn, strict=True):
        ranges[stand_in] += both
    chances = ranges[:, 0].sum(axis=1)
    divisors = np.where(chances > 0, chances, 1)
    ranges[:, 1] /= divisors[:, None]
    return ranges, np.bincount(_STAND_IN_OF, staked) / divisors


@cache
def stand_ins() -> list[Round]:
    """The round after each draw, with a line for each kind of draw by the two players."""
    drawn = list(product(range(_KINDS_OF_DRAW), repeat=2))
    states = [opening_book().at("raise", "call", *cards)._state for cards in drawn]
    rounds = [_round(states)]
    while len(rounds) < WHOLE_HAND:
        states = [_draw_again(state, cards) for state, cards in zip(states, drawn, strict=True)]
        rounds.append(_round(states))
    return rounds


def _draw_again(state: PublicState, cards: tuple[int, ...]) -> PublicState:
    """After a bet and a call, and the same draw. The big blind bets only if they drew less."""
    betting = ("bet", "call") if cards[0] < cards[1] else ("check", "bet", "call")
    state = reduce(PublicState.step, (*betting, *cards), state)
    if state.cursor.decision != CUT:
        return state
    book = state.profile
    assert isinstance(book, SafeBook)
    rest = book.rest_tree(state.cursor.cut, (1 - _ANY_HAND) * state.ranges + _ANY_HAND * dealt())
    regrets, average = new_tables(rest, 2)
    deque(Trainer(rest, regrets, average, 1, book.rest_draws).run(0, _STAND_IN_ITERATIONS), 0)
    return Profile(rest, average).start(state.line)


def _round(states: Sequence[PublicState], any_first_action: bool = False) -> Round:
    tree, here = states[0].profile.tree, states[0].position
    starts = tree.abstraction.starts[here.round]
    by_line = [list(_ends(state, any_first_action)) for state in states]
    ends = by_line[0]
    reach = np.zeros((len(states), len(ends), 2, tree.widths[here.round]), np.float32)
    reach[..., : len(starts)] = [[end.reach[:, starts] for end in line] for line in by_line]
    number = tree.spot.earlier_draws + here.round
    first_actions = [end.first_action if any_first_action else -1 for end in ends]
    return Round(
        number,
        is_last=number == WHOLE_HAND,
        bucket_of=tree.bucket_of[here.round],
        reach=reach,
        first_actions=np.array(first_actions, np.int8),
        paid=np.array([end.paid for end in ends], float),
        folds=np.array([end.folds for end in ends], np.int8),
        draws=np.array([end.draw for end in ends], np.uint8),
    )


def _ends(root: PublicState, any_first_action: bool) -> Iterator[_End]:
    spot = root.spot

    def onward(state: PublicState, reach: Floats, first_action: int) -> Iterator[_End]:
        here = state.position
        assert here.actor is not None
        is_free = any_first_action and state is root
        for choice, action in enumerate(state.actions if is_free else state.tried):
            taken = reach.copy()
            if not is_free:
                taken[here.actor] *= state.strategy[:, choice]
            first, then = choice if state is root else first_action, spot.after(here, action)
            paid = then.stake - root.position.stake
            if action == "fold":
                lost = here.bets[here.actor] * spot.bet_sizes[here.round]
                yield _End(first, taken, lost, folds=1 if here.actor else -1)
            elif then.actor is None:
                yield _End(first, taken, paid)
            elif then.round > here.round:
                yield _End(first, taken, paid, draw=int(state.line[-1]) * len(DRAWS) + choice)
            else:  # not `step`: the ranges take long to work out, and are not needed
                cursor = state.profile.tree.after(state.cursor, choice)
                later = replace(state, line=(*state.line, action), position=then, cursor=cursor)
                yield from onward(later, taken, first)

    return onward(root, np.ones((2, RANKS)), 0)
