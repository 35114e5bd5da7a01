"""A solution as a player would tell it: groups of hands, what each does, and which are bluffs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from math import prod

import numpy as np
from numpy.typing import NDArray

from ..hands import LOW_TO_HIGH, plays
from .deck import RANKS, dealt
from .node import Node
from .rules import WHOLE_HAND, Action, BettingSpot, Floats, Line
from .solution import BOOK_CAP, Solution, spot_of

NEVER = 0.005  # a smaller chance rounds to 0%
_KINDS = {4: "badugi", 3: "tri", 2: "two-card", 1: "one-card"}
_MOST_GROUPS = {4: 4, 2: 7, 1: RANKS}  # by how many of their highest cards tell hands apart
_ABSENT = 5e-4  # of a range: the solver's floor leaves a trace of every hand
_RARE = 0.01  # of a range: too little for a group, or a line, of its own
_ALIKE = 0.03  # groups whose chances differ by less are joined
_BLUFF_BEATS = 0.25  # of the hands that do not fold to it
_WORTH_FOLLOWING = 0.1  # the usual line takes a bet that is made this often


@dataclass(frozen=True)
class Group:
    """A run of ranks, whose name reads back as a range."""

    name: str
    share: float  # of the player's hands
    chances: tuple[float, ...]  # of each action
    bluffs: float
    breaks: float


@dataclass(frozen=True)
class Turn:
    """What the actor does at a node, with each group of hands and with all of them."""

    node: Node
    reach: float  # the chance of the line
    unplayed: bool  # as in `is_unplayed`
    tried: tuple[Action, ...]  # the actions that the solver considered
    must_stand: bool  # whether some of the range stands pat for want of a draw that was tried
    groups: list[Group]
    whole: Group


def turn_at(solution: Solution, line: Line) -> Turn:
    """The turn after a line that does not end the hand."""
    nodes = nodes_along(solution, line)
    node = nodes[-1]
    assert node.actor is not None
    held = node.ranges[node.actor]
    columns = np.column_stack([node.strategy, _bluffs(node), _breaks(node)])

    def group(name: str, ranks: range) -> Group:
        *chances, bluffs, breaks = np.average(columns[ranks], 0, held[ranks]).tolist()
        return Group(name, float(held[ranks].sum()), tuple(chances), bluffs, breaks)

    for depth, most in _MOST_GROUPS.items():
        runs = _runs(held, node.strategy, depth)
        if len(runs) <= most:
            break
    return Turn(
        node,
        reach=prod(_chances_of_moves(nodes)),
        unplayed=is_unplayed(nodes),
        tried=node._state.tried,
        must_stand=node.actions[0] == 0 and held[~_has_tried_draw(node)].sum() >= _ABSENT,
        groups=[group(_name(ranks), ranks) for ranks in runs],
        whole=group("all", range(len(held))),
    )


def usual_turns(solution: Solution) -> list[Turn]:
    """The first betting round and its draw, along a common line, with a bet if one is made."""
    draws = solution.draws - 1 if spot_of(solution).starts_with_draw else solution.draws
    turns, node = [], solution.at()
    while node.actor is not None and node.draws >= draws:
        turns.append(turn_at(solution, node.line))
        mix = _mix(node)
        mix.pop("fold", None)
        bets = mix.get("bet", 0) >= _WORTH_FOLLOWING
        action = "bet" if bets else max(mix, key=mix.__getitem__)
        if mix[action] < _RARE:
            break
        node = node._after(action)
    return turns


def nodes_along(solution: Solution, line: Line) -> list[Node]:
    """The first node, and the one after each move."""
    return list(accumulate(line, Node._after, initial=solution.at()))


def is_unplayed(nodes: list[Node]) -> bool:
    """Whether the line through these nodes has a move that the solution as good as never makes."""
    return any(chance < NEVER for chance in _chances_of_moves(nodes))


def can_give_up(spot: BettingSpot, player: int) -> bool:
    """Whether a player is free to check and fold from any turn on, since no lock binds them."""
    return all(spot.read_line(line)[1].actor != player for line in spot.locks)


def worth_of(solution: Solution) -> tuple[float, float]:
    """The players' values. One who can give up for nothing has 0 at least, as in perfect play."""
    spot, (first, _) = spot_of(solution), solution.value
    if not spot.has_blinds and can_give_up(spot, 0):
        first = max(first, 0.0)
    if not spot.has_blinds and can_give_up(spot, 1):
        first = min(first, spot.pot)
    return first, spot.pot - first


def locked_play(spot: BettingSpot) -> Iterator[tuple[Line, str, dict[Action, float]]]:
    """Each lock's line, hands and chances."""
    for line, rows in spot.locks.items():
        actions = spot.actions(spot.read_line(line)[1])
        for row in np.unique(rows[rows.any(axis=1)], axis=0):
            ranks = np.flatnonzero((rows == row).all(axis=1)) + 1
            mix = zip(actions, row.tolist(), strict=True)
            yield line, _names(ranks), {action: chance for action, chance in mix if chance}


def next_lines(spot: BettingSpot, line: Line) -> list[Line]:
    """The lines that are one move longer, and do not end the hand."""
    _, here = spot.read_line(line)
    going_on = [a for a in spot.actions(here) if spot.after(here, a).actor is not None]
    return [(*line, action) for action in going_on]


def is_in_book(spot: BettingSpot) -> bool:
    """Whether the opening book answers for a spot, in its chips."""
    usual_stakes = (spot.pot, spot.big_bet, spot.cap) == (0, 2 * spot.small_bet, BOOK_CAP)
    any_cards = np.allclose(spot.ranges, dealt(), atol=0)
    return spot.has_blinds and usual_stakes and any_cards and not spot.locks


def _chances_of_moves(nodes: list[Node]) -> list[float]:
    return [_mix(node)[then.line[-1]] for node, then in pairwise(nodes)]


def _mix(node: Node) -> dict[Action, float]:
    assert node.actor is not None
    return dict(zip(node.actions, (node.ranges[node.actor] @ node.strategy).tolist(), strict=True))


def _bluffs(node: Node) -> Floats:
    """By rank, the chance to snow, or to bet with a hand that beats few of those that stay in."""
    if node.actions[0] == 0:
        # To stand pat is no snow where the draw that the hand needs was not tried.
        could_draw = (_lacking() > 0) & _has_tried_draw(node)
        return np.where(could_draw, node.strategy[:, 0], 0)
    if node.actions[-1] not in ("bet", "raise") or node.draws == WHOLE_HAND:
        return np.zeros(len(node.strategy))
    reply = node._after(node.actions[-1])
    assert reply.actor is not None
    staying = reply.ranges[reply.actor] * (1 - reply.strategy[:, 0])
    beaten = staying.sum() - staying.cumsum() + staying / 2  # a tie counts as half
    return np.where(beaten < _BLUFF_BEATS * staying.sum(), node.strategy[:, -1], 0)


def _breaks(node: Node) -> Floats:
    """By rank, the chance to throw a card that plays."""
    if node.actions[0] != 0:
        return np.zeros(len(node.strategy))
    breaking = np.array(node.actions) > _lacking()[:, None]
    chances: Floats = (node.strategy * breaking).sum(axis=1)
    return chances


def _has_tried_draw(node: Node) -> NDArray[np.bool_]:
    """By rank, whether the solver tried a draw of as many cards as do not play."""
    return np.isin(_lacking(), node._state.tried)


def _lacking() -> NDArray[np.intp]:
    """By rank, how many cards do not play."""
    return np.array([4 - len(play) for play in plays()])


def _runs(held: Floats, strategy: Floats, depth: int) -> list[range]:
    """Ranks by their highest `depth` cards. Neighbours are joined if they are alike or rare."""
    runs: list[range] = []
    for _, members in groupby(range(1, len(held)), lambda rank: _top(rank, depth)):
        ranks = list(members)
        run = range(ranks[0], ranks[-1] + 1)
        if held[run].mean() < _ABSENT / len(held):
            continue
        if runs and _adjoin(runs[-1][-1], run[0]):
            both = range(runs[-1].start, run.stop)
            one, other = (np.average(strategy[part], 0, held[part]) for part in (runs[-1], run))
            alike = abs(one - other).max() < _ALIKE
            if alike or held[both].sum() < _RARE:
                runs[-1] = both
                continue
        runs.append(run)
    return [_rounded(run, held) for run in runs if held[run].sum() >= _ABSENT]


def _adjoin(better: int, worse: int) -> bool:
    """Whether two ranks play as many cards, with no top card skipped between them."""
    (size, high), (other_size, other_high) = _top(better, 1), _top(worse, 1)
    return size == other_size and other_high - high <= 1


def _rounded(run: range, held: Floats) -> range:
    """A long run widened to whole top cards, for a shorter name, if that adds next to nothing."""
    ends = _top(run[0], 1), _top(run[-1], 1)
    edges = [rank for rank in range(1, len(held)) if _top(rank, 1) in ends]
    wide = range(edges[0], edges[-1] + 1)
    same = held[wide].sum() - held[run].sum() < _ABSENT
    return wide if same and ends[0] != ends[1] else run


def _top(rank: int, depth: int) -> tuple[int, ...]:
    """How many cards play, and the highest few."""
    play = plays()[rank] if rank < len(plays()) else ()
    return len(play), *play[:depth]


def _names(ranks: NDArray[np.intp]) -> str:
    """The name of any ranks, in rising order."""
    runs: list[range] = []
    for rank in ranks.tolist():
        if runs and runs[-1].stop == rank and len(plays()[rank]) == len(plays()[rank - 1]):
            runs[-1] = range(runs[-1].start, rank + 1)
        else:
            runs.append(range(rank, rank + 1))
    return ", ".join(map(_name, runs))


def _name(ranks: range) -> str:
    """The shortest name of a run of ranks that play as many cards."""
    best, worst = ranks[0], ranks[-1]
    size = len(plays()[best])
    # The fewest high cards that tell both ends from their neighbours.
    depth = next(
        depth
        for depth in range(size + 1)
        if _top(best - 1, depth) != _top(best, depth)
        and _top(worst + 1, depth) != _top(worst, depth)
    )
    first, last = ("".join(LOW_TO_HIGH[h] for h in plays()[rank][:depth]) for rank in (best, worst))
    cards = first if first == last else f"{first} to {last}"
    kind = "high two-card" if size == 2 and depth == 1 else _KINDS[size]
    return f"{cards} {kind}".lstrip()
