"""A coarse copy of the book's hand, small enough to walk in milliseconds with any deck.

The round under way is the book's own. After each draw, all the lines in which the players took the
same numbers of cards (none, one, or more) become one, which is played like a common line of that
kind: its *stand-in*. So nothing is solved but the nine stand-ins past the cut, once and briefly.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._profile import Profile, PublicState
from ._removal import Deck, keep_of_rank
from ._safe_book import SafeBook
from ._tables import new_tables
from ._training import Trainer
from ._tree import CUT, bucket_of
from .deck import RANKS, dealt, may_draw
from .rules import WHOLE_HAND, Floats, Line
from .solution import opening_book

_KINDS_OF_DRAW = 3  # none, one, or more
_STAND_IN_ITERATIONS = 40
_ANY_HAND = 0.05  # of a stand-in's ranges, so that every hand learns to play there

_Singles = NDArray[np.float32]


class _End(NamedTuple):
    """One way for a betting round and its draw to go."""

    moves: Line
    reach: Floats  # by player and rank, the chance that they make their own moves
    paid: float  # in this round: by each player, or by the one who folds
    folder: int | None
    drawn: tuple[int, int]


class Round(NamedTuple):
    """Every end of a round, along some lines whose rounds have the same shape.

    An end is a place in a table by the betting and the cards that each player draws. Betting that
    ends the hand has its place at no cards.
    """

    number: int
    starts: list[int]  # of the buckets
    reach: _Singles  # by line, player, end and bucket
    paid: Floats  # by betting
    folds: Floats  # by betting, what player 0 wins of `paid`: 1, -1, or 0 if nobody folds
    follows: _Singles  # by first action and end, 1 if the end comes after that action


class _Branches(NamedTuple):
    """The hands that reach the lines of a `Round`. Each array is by line and first action."""

    ranges: _Singles  # then by player and rank: the two sums multiply to the chance
    stakes: Floats  # half of the pot


def first_round(state: PublicState) -> Round:
    """The rest of the round at a turn, whose actor may take any action with any hand."""
    return _round([state], any_first_action=True)


def coarse_winnings(
    first: Round, state: PublicState, rank: int, opposing: Floats, deck: Deck
) -> Floats:
    """By action at the turn of `first`, what the actor wins with a rank against a range."""
    player = state.position.actor
    assert player is not None
    ranges = np.zeros((1, len(state.actions), 2, RANKS), np.float32)
    ranges[:, :, player, rank - 1] = 1
    ranges[:, :, 1 - player] = opposing
    branches = _Branches(ranges, np.full(ranges.shape[:2], state.position.stake))
    won = np.zeros(len(state.actions))  # by player 0
    for now in first, *stand_ins()[first.number :]:
        by_bucket = np.add.reduceat(branches.ranges, now.starts, axis=-1)
        masses = np.einsum("lapk,lpbijk->lapbij", by_bucket, now.reach)
        chances = masses.prod(axis=2) * now.follows
        stakes = branches.stakes[..., None] + now.paid
        won += np.einsum("lab,lab,b->a", chances[..., 0, 0], stakes, now.folds)
        if now.number == WHOLE_HAND:
            won += np.einsum(
                "lab,lab->a", _leads(now, branches.ranges), stakes[..., now.folds == 0]
            )
            break
        stay_in = (now.folds == 0)[:, None, None]
        # Each player's range counts by the chance of the other's.
        weights = masses[:, :, ::-1] * (now.follows * stay_in)[:, None]
        held = _before_the_draw(now, branches.ranges, weights)
        for cards in range(1, held.shape[2]):
            own = deck.own_draw(cards, now.number, now.number - first.number)
            tables = own, deck.opponents_draw(cards, now.number)
            held[:, 0, cards] = _after_the_draw(held[:, 0, cards], cards, tables[player])
            held[:, 1, :, cards] = _after_the_draw(held[:, 1, :, cards], cards, tables[1 - player])
        branches = _merged(held, np.einsum("labij,lab->aij", chances * stay_in, stakes))
    return -won if player else won


def _leads(now: Round, ranges: _Singles) -> _Singles:
    """By line, action and betting: the chance that player 0 wins a showdown, less that they lose."""
    reach = now.reach[:, :, now.folds == 0, 0, 0][..., bucket_of(now.starts)]
    second = ranges[:, :, 1, None] * reach[:, None, 1]
    no_worse = second.cumsum(axis=-1)
    worse_less_better = no_worse[..., -1:] - 2 * no_worse + second
    leads: _Singles = np.einsum(
        "lar,lbr,labr->lab", ranges[:, :, 0], reach[:, 0], worse_less_better
    )
    return leads


def _before_the_draw(now: Round, ranges: _Singles, weights: _Singles) -> _Singles:
    """By action, player, the cards that each draws, and rank: the ranges, summed over the lines."""
    taking = np.einsum("lapbij,lpbijk->lapijk", weights, now.reach)
    held: _Singles = np.einsum("lapr,lapijr->apijr", ranges, taking.take(bucket_of(now.starts), -1))
    return held


def _after_the_draw(held: _Singles, cards: int, table: Floats) -> Floats:
    drawn = np.zeros(held.shape)
    for place in zip(*held.any(axis=-1).nonzero(), strict=True):
        kept = np.bincount(keep_of_rank(cards), held[place][may_draw()[cards]])
        some = kept.nonzero()[0]
        drawn[place] = np.einsum("k,kr->r", kept[some], table[some])
    return drawn


def _merged(held: _Singles, stakes_by_chance: Floats) -> _Branches:
    """One branch for each stand-in."""
    kinds = range(_KINDS_OF_DRAW)
    held = np.add.reduceat(np.add.reduceat(held, kinds, axis=2), kinds, axis=3)
    stakes = np.add.reduceat(np.add.reduceat(stakes_by_chance, kinds, axis=1), kinds, axis=2)
    ranges = held.reshape(len(held), 2, -1, RANKS).transpose(2, 0, 1, 3).copy()
    chances = ranges[:, :, 0].sum(axis=-1)
    divisors = np.where(chances > 0, chances, 1)
    ranges[:, :, 1] /= divisors[..., None]
    return _Branches(ranges, stakes.reshape(len(held), -1).T / divisors)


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
    state = states[0]
    here = state.position
    starts = state.profile.tree.abstraction.starts[here.round]
    by_line = [list(_ends(each, any_first_action)) for each in states]
    ends = by_line[0]
    bettings = {_betting(end): end for end in ends}
    places = [(list(bettings).index(_betting(end)), *end.drawn) for end in ends]
    draws = 1 + max(max(end.drawn) for end in ends)
    reach = np.zeros((len(states), 2, len(bettings), draws, draws, len(starts)), np.float32)
    follows = np.zeros(
        (len(state.actions) if any_first_action else 1, *reach.shape[2:5]), np.float32
    )
    for number, place in enumerate(places):
        reach[:, :, *place] = [line[number].reach[:, starts] for line in by_line]
        follows[state.actions.index(ends[number].moves[0]) if any_first_action else 0, *place] = 1
    return Round(
        state.spot.earlier_draws + here.round,
        starts,
        reach,
        paid=np.array([end.paid for end in bettings.values()]),
        folds=np.array([{None: 0, 0: -1, 1: 1}[end.folder] for end in bettings.values()], float),
        follows=follows,
    )


def _betting(end: _End) -> Line:
    return tuple(move for move in end.moves if isinstance(move, str))


def _ends(root: PublicState, any_first_action: bool) -> Iterator[_End]:
    spot, stake = root.spot, root.position.stake

    def onward(state: PublicState, reach: Floats) -> Iterator[_End]:
        here = state.position
        assert here.actor is not None
        is_free = any_first_action and state is root
        for choice, action in enumerate(state.actions if is_free else state.tried):
            taken = reach.copy()
            if not is_free:
                taken[here.actor] *= state.strategy[:, choice]
            line, then = (*state.line, action), spot.after(here, action)
            moves = line[len(root.line) :]
            if action == "fold":
                paid = here.bets[here.actor] * spot.bet_sizes[here.round]
                yield _End(moves, taken, paid, here.actor, (0, 0))
            elif then.actor is None:
                yield _End(moves, taken, then.stake - stake, None, (0, 0))
            elif then.round > here.round:
                yield _End(moves, taken, then.stake - stake, None, (int(line[-2]), choice))
            else:  # the strategy does not depend on the ranges, which take long to work out
                cursor = state.profile.tree.after(state.cursor, choice)
                yield from onward(
                    PublicState(state.profile, line, then, cursor, state.ranges), taken
                )

    return onward(root, np.ones((2, RANKS)))
