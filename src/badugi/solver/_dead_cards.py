"""What each action is worth to a player who has seen some cards, in a solution by rank.

The rest of the hand is walked forwards with a deck that lacks those cards: the opponent's range has
none, and nobody draws one. On the last round that is exact.

Before it there are too many lines to walk, and past a book's cut each costs a solve. So after a
draw, a rare line is merged into a common one that has the same draws, and is played as that one is.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from .._arguments import thread_count
from .._system.threads import share
from ..errors import BadugiError, count_of
from ..hands import Hand
from ._profile import PublicState
from ._removal import no_holding, share_of_ranks_left
from ._seen_deck import SeenDeck, after
from ._tree import CUT
from .deck import RANKS, may_draw
from .rules import Floats

_FEWEST_LEFT = 12  # cards: the opponent's four, and four for each player to draw


class _Merging(NamedTuple):
    """Which lines are walked after a draw."""

    alone: float  # a line of this chance is never merged into another
    at_all: float  # merged lines of less chance are left out
    most_cards: int  # larger draws count as this one


_USUAL = _Merging(alone=0.003, at_all=0.0002, most_cards=4)
_BEFORE_A_SOLVE = _Merging(alone=0.5, at_all=0.01, most_cards=2)


class _Branch(NamedTuple):
    """A line. Its arrays are by the player's first action."""

    state: PublicState
    ranges: Floats  # (players, actions, ranks): the two sums multiply to the line's chance
    extra_stake: Floats  # of the lines merged into this one, beyond its own

    @property
    def chance(self) -> Floats:
        chance: Floats = self.ranges.sum(axis=-1).prod(axis=0)
        return chance

    def taking(self, choice: int) -> _Branch:
        """The same state, with the part of the actor's range that takes this action."""
        ranges = self.ranges.copy()
        ranges[self.state.position.actor] *= self.state.strategy[:, choice]
        return self._replace(ranges=ranges)


class _Draw(NamedTuple):
    """A branch at the last turn of a draw, and how many cards each player takes."""

    branch: _Branch
    cards: tuple[int, int]


def values_with_dead(state: PublicState, hand: Hand, seen: int) -> Floats:
    """The value of each of the actor's actions. The mask `seen` has the held and the dead cards."""
    draws_to_come = state.spot.draws > state.position.round
    if draws_to_come and (left := 52 - seen.bit_count()) < _FEWEST_LEFT:
        raise BadugiError(
            f"the dead cards leave {count_of(left, 'card')}, and the opponent's holding and a draw "
            f"need {_FEWEST_LEFT}"
        )
    values = _Walk(state, hand, seen).values()
    if state.actions[0] == "fold":
        values[0] = 0  # and not a rounding error away
    return values


class _Walk:
    """From one turn to the end of the hand, for the player who is to act there."""

    def __init__(self, root: PublicState, hand: Hand, seen: int) -> None:
        assert root.position.actor is not None
        self._root, self._hand, self._seen = root, hand, seen
        self._player = root.position.actor
        deck = SeenDeck(seen, hand.playing)
        self._own_draw, self._opponents_draw = cache(deck.own_draw), cache(deck.opponents_draw)
        # Over the ends of the hand that have been reached, by first action:
        self._chance = np.zeros(len(root.actions))
        self._winnings = np.zeros(len(root.actions))

    def values(self) -> Floats:
        """By action, what the player takes from the pot, less what they still put in."""
        draws = list(self._play_round(self._first_branch(), first_turn=True))
        draws_done = 0
        while draws:
            branches = self._next_round(draws, draws_done)
            draws = [draw for branch in branches for draw in self._play_round(branch)]
            draws_done += 1
        mean = np.full_like(self._chance, np.nan)  # for a draw that this hand cannot make
        np.divide(self._winnings, self._chance, out=mean, where=self._chance > 0)
        return mean + _put_in(self._root, self._player)

    def _first_branch(self) -> _Branch:
        root, opponent = self._root, 1 - self._player
        left = root.ranges[opponent] * share_of_ranks_left(self._seen, _weights_of(root, opponent))
        if not left.any():
            raise no_holding(self._seen, root.line)
        ranges = np.zeros((2, len(root.actions), RANKS))
        ranges[self._player, :, self._hand.rank - 1] = 1
        ranges[opponent] = left / left.sum()
        return _Branch(root, ranges, np.zeros(len(root.actions)))

    def _play_round(
        self, branch: _Branch, drawn_first: int = 0, first_turn: bool = False
    ) -> Iterator[_Draw]:
        """Walk to the end of the round's draw, and count the hands that end before it."""
        state = branch.state
        actor = state.position.actor
        for choice, action in enumerate(state.actions if first_turn else state.tried):
            taken = self._forced(branch, choice) if first_turn else branch.taking(choice)
            if not taken.chance.any():
                continue
            if state.position.drawing and actor == 1:
                yield _Draw(taken, (drawn_first, choice))
            elif action == "fold":
                assert actor is not None
                lost = _put_in(state, actor) + taken.extra_stake
                self._count(taken, taken.chance * (-lost if actor == self._player else lost))
            elif (then := state.step(action)).actions:
                cards = choice if state.position.drawing else 0
                yield from self._play_round(taken._replace(state=then), cards)
            else:
                self._count(taken, self._lead(taken) * (then.position.stake + taken.extra_stake))

    def _forced(self, branch: _Branch, choice: int) -> _Branch:
        """The first branch, with only the row in which the player takes this action."""
        ranges = np.zeros_like(branch.ranges)
        if not branch.state.position.drawing or may_draw()[choice, self._hand.rank - 1]:
            ranges[:, choice] = branch.ranges[:, choice]
        return branch._replace(ranges=ranges)

    def _lead(self, branch: _Branch) -> Floats:
        """The chance that the line is played and won at a showdown, less that it is lost."""
        own, opposing = branch.ranges[self._player], branch.ranges[1 - self._player]
        no_worse = opposing.cumsum(axis=-1)
        better, worse = no_worse - opposing, no_worse[..., -1:] - no_worse
        lead: Floats = (own * (worse - better)).sum(axis=-1)
        return lead

    def _count(self, branch: _Branch, winnings: Floats) -> None:
        self._chance += branch.chance
        self._winnings += winnings

    def _next_round(self, draws: list[_Draw], draws_done: int) -> list[_Branch]:
        """The first turns of the round after a draw."""
        dealt = [self._deal(draw, draws_done) for draw in _merged(draws, _USUAL)]
        threads = 1
        if draws[0].branch.state.step(0).cursor.decision == CUT:
            dealt, threads = _merged(dealt, _BEFORE_A_SOLVE), thread_count(None)
        states = share([partial(draw.branch.state.after, draw.cards[1]) for draw in dealt], threads)
        return [draw.branch._replace(state=then) for draw, then in zip(dealt, states, strict=True)]

    def _deal(self, draw: _Draw, draws_done: int) -> _Draw:
        """The same draw, with the ranges that it leads to."""
        state, ranges, extra_stake = draw.branch
        earlier = state.spot.earlier_draws + state.position.round
        ranges = ranges.copy()
        for player, cards in enumerate(draw.cards):
            if cards == 0:
                continue
            if player == self._player:
                chances = self._own_draw(earlier, draws_done)
            else:
                chances = self._opponents_draw(earlier)
            ranges[player] = after(chances, ranges[player], cards)
        return draw._replace(branch=_Branch(state, ranges, extra_stake))


def _merged(draws: list[_Draw], merging: _Merging) -> list[_Draw]:
    """The likeliest lines, each with the rarer ones that have the same draw and the nearest pot."""
    groups: dict[tuple[int, ...], list[list[_Draw]]] = {}  # by the cards drawn
    for draw in sorted(draws, key=_chance, reverse=True):
        alike = groups.setdefault(tuple(min(n, merging.most_cards) for n in draw.cards), [])
        if alike and _chance(draw) < merging.alone:
            gaps = [abs(_stake(leader) - _stake(draw)) for leader, *_ in alike]
            alike[gaps.index(min(gaps))].append(draw)
        else:
            alike.append([draw])
    joined = [_joined(group) for alike in groups.values() for group in alike]
    return [draw for draw in joined if _chance(draw) >= merging.at_all]


def _joined(group: list[_Draw]) -> _Draw:
    """The first line, with the chance of them all and the means of their ranges and stakes."""
    leader = group[0]
    ranges, extra_stake = np.zeros_like(leader.branch.ranges), np.zeros_like(leader.branch.chance)
    for draw in group:
        branch = draw.branch
        # Each player's range counts by the chance of the other's.
        ranges += branch.ranges * branch.ranges.sum(axis=-1, keepdims=True)[::-1]
        extra_stake += branch.chance * (branch.extra_stake + _stake(draw) - _stake(leader))
    chance = ranges[0].sum(axis=-1)
    divisor = np.where(chance > 0, chance, 1)
    ranges[1] /= divisor[..., None]
    return _Draw(_Branch(leader.branch.state, ranges, extra_stake / divisor), leader.cards)


def _chance(draw: _Draw) -> float:
    """After the first action that makes it likeliest."""
    return float(draw.branch.chance.max())


def _stake(draw: _Draw) -> float:
    return draw.branch.state.position.stake


def _put_in(state: PublicState, player: int) -> float:
    """A player's half of the pot as the round began, and their bets since."""
    here = state.position
    return here.stake + here.bets[player] * state.spot.bet_sizes[here.round]


def _weights_of(state: PublicState, player: int) -> Floats | None:
    """A player's range by hand index, while they still hold the cards that they began with."""
    draws = [move for move in state.line if isinstance(move, int)]
    return None if any(draws[player::2]) else state.spot.weights_by_holding()[player]
