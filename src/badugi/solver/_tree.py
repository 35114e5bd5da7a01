"""The lines that the solver holds, and where each has its rows in the tables.

A table is one flat array, of regrets or of the average strategy. Player 0's entries come first,
and then player 1's. In a player's part, each of their turns has a row of buckets for each action,
and the turns follow one another in the order of a depth-first walk. With one bet allowed:

    player 0 ─┬─ check ── player 1 ─┬─ check                        player 0's part
      (A)     │             (B)     └─ bet ── player 0 ─┬─ fold     | A check | A bet |
              │                                 (C)     └─ call     | C fold  | C call |
              └─ bet ──── player 1 ─┬─ fold                         player 1's part
                            (D)     └─ call                         | B check | B bet |
                                                                    | D fold  | D call |

A whole hand has millions of turns, but few kinds: what may follow a turn does not depend on the
pot. So the tree holds one *decision* for each kind, and each action of a decision says how many
entries to skip to reach the rows of the next turn. A walk carries a `Cursor`, which is a decision
and the sum of the skips so far. At D, player 0's offset has skipped the rows of A and C, and player
1's has skipped those of B.

A book's tree stops after some draw. Its ends there are *cuts*, numbered in the same order.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ._abstraction import Abstraction
from .deck import RANKS, may_draw
from .rules import BettingSpot, Line, Position

# As in _core/solver/tree.h, which says what the names mean.
BLOCK = 16
MOST_ACTIONS = 5
_FOLD, _SHOWDOWN, CUT = -1, -2, -3
_NO_RULES = -1
_DECISION = np.dtype(
    [
        ("skip", "i8", (MOST_ACTIONS, 4)),
        ("child", "i4", MOST_ACTIONS),
        ("paid", "f4", MOST_ACTIONS),
        ("width", "i4", 2),
        *[(name, "i4") for name in ("actor", "count", "round", "drawing")],
        ("rules", "i8"),
    ]
)


class Cursor(NamedTuple):
    """Where a line has led in a tree."""

    decision: int  # or CUT
    offsets: tuple[int, int]  # of each player's next rows in the tables
    cut: int = 0  # the number of the first cut from here on


Memory = Cursor  # its name in released pickles


class _Size(NamedTuple):
    """How much a part of the tree takes up."""

    entries_0: int = 0  # in player 0's part of a table
    entries_1: int = 0
    memo_entries: int = 0  # see `draw` in _core/solver/sweep_body.h
    cuts: int = 0

    def plus(self, other: _Size) -> _Size:
        return _Size(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


class Tree:
    """The decisions of a spot, for as many rounds as the abstraction has buckets.

    Chips are counted in `unit`, which keeps every value within 1.
    """

    def __init__(self, spot: BettingSpot, abstraction: Abstraction) -> None:
        self.spot = spot
        self.abstraction = abstraction
        self.rounds = len(abstraction.starts)
        self.is_book = self.rounds <= spot.draws
        self.unit = spot.pot / 2 + spot.cap * sum(spot.bet_sizes)
        self.dtype = np.dtype(np.uint16 if abstraction.narrow else np.float32)
        self.widths = [whole_blocks(len(starts)) for starts in abstraction.starts]
        self.bucket_of = np.array([bucket_of(starts) for starts in abstraction.starts], np.int16)

        self.positions: list[Position] = []  # by decision, with no stake
        self._towards_locks = {line[:n] for line in spot.locks for n in range(len(line) + 1)}
        self._decisions: list[tuple[Any, ...]] = []
        self._rules = [np.zeros(BLOCK, np.float32)]
        self._rules_at: dict[tuple[int, int, Line | None], int] = {}
        self._known: dict[object, tuple[int, _Size]] = {}
        root, size = self._add(spot.start._replace(stake=0), spot.last_drawn, ())

        self.root = Cursor(root, (0, size.entries_0))
        self.entries = size.entries_0 + size.entries_1
        self.memo_entries = size.memo_entries
        self.cuts = size.cuts
        self.decisions = np.array(self._decisions, _DECISION)
        self.rules = np.concatenate(self._rules)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Only released pickles hold a tree. It is built again from what it was built from."""
        Tree.__init__(self, state["spot"], state["plan"])

    def action_count(self, cursor: Cursor) -> int:
        """How many of a turn's actions the tree has. It may leave out the largest draws."""
        return int(self.decisions["count"][cursor.decision])

    def after(self, cursor: Cursor, choice: int) -> Cursor:
        """A draw of more cards than the tree has leads where the largest that it has does."""
        decision = self.decisions[cursor.decision]
        choice = min(choice, decision["count"] - 1)
        skip = _Size(*decision["skip"][choice].tolist())
        offsets = cursor.offsets[0] + skip.entries_0, cursor.offsets[1] + skip.entries_1
        return Cursor(int(decision["child"][choice]), offsets, cursor.cut + skip.cuts)

    def choices_to(self, cut: int) -> tuple[int, ...]:
        """The place among its turn's actions of each move on the line to a cut."""
        choices, cursor = [], self.root
        while cursor.decision != CUT:
            for choice in reversed(range(self.action_count(cursor))):
                then = self.after(cursor, choice)
                if then.decision not in (_FOLD, _SHOWDOWN) and then.cut <= cut:
                    break
            choices.append(choice)
            cursor = then
        return tuple(choices)

    def _add(self, here: Position, drawn: tuple[int, int], line: Line | None) -> tuple[int, _Size]:
        """Add a turn and all that follows it. Give its decision's number, and the size of it all.

        `drawn` has the cards that each player took at their last draw. `line` is None once it can
        lead to no lock.
        """
        if here.round == self.rounds:
            return CUT, _Size(cuts=1)
        if line not in self._towards_locks:
            line = None
        kind = here, drawn if here.round < self.spot.draws else None, line
        if kind not in self._known:
            self._known[kind] = self._add_decision(here, drawn, line)
        return self._known[kind]

    def _add_decision(
        self, here: Position, drawn: tuple[int, int], line: Line | None
    ) -> tuple[int, _Size]:
        actor = here.actor
        assert actor is not None
        actions = self.spot.actions(here)
        if here.drawing:
            actions = actions[: self.abstraction.most_cards[here.round][drawn[actor]] + 1]
        widths = self._widths_at(here)
        own_entries = len(actions) * widths[actor]
        size = _Size(entries_0=own_entries) if actor == 0 else _Size(entries_1=own_entries)

        skips = [_Size()] * MOST_ACTIONS
        children = [_SHOWDOWN] * MOST_ACTIONS
        paid = [0.0] * MOST_ACTIONS
        for choice, action in enumerate(actions):
            if action == "fold":
                children[choice] = _FOLD
                paid[choice] = here.bets[actor] * self.spot.bet_sizes[here.round] / self.unit
                continue
            then = self.spot.after(here, action)
            paid[choice] = then.stake / self.unit
            if then.actor is None:
                continue
            skips[choice] = size
            drawn_then = drawn
            if here.drawing:
                drawn_then = (choice, drawn[1]) if actor == 0 else (drawn[0], choice)
                # A memo is a row of the other player's values, and the iteration that wrote it.
                size = size.plus(_Size(memo_entries=widths[1 - actor] + 1))
            onward = None if line is None else (*line, action)
            children[choice], below = self._add(then._replace(stake=0), drawn_then, onward)
            size = size.plus(below)

        rules = self._add_rules(here, len(actions), line if line in self.spot.locks else None)
        self._decisions.append(
            (skips, children, paid, widths, actor, len(actions), here.round, here.drawing, rules)
        )
        self.positions.append(here)
        return len(self._decisions) - 1, size

    def _widths_at(self, here: Position) -> list[int]:
        """The length of each player's rows. One who has drawn has the next round's buckets."""
        widths = [self.widths[here.round]] * 2
        if here.drawing and here.actor == 1 and here.round + 1 < self.rounds:
            widths[0] = self.widths[here.round + 1]
        return widths

    def _add_rules(self, here: Position, count: int, locked: Line | None) -> int:
        """Say which actions each bucket is free to take, and what is locked. Give the offset."""
        if locked is None and not here.drawing:
            return _NO_RULES
        key = here.round, count, locked
        if key not in self._rules_at:
            starts = self.abstraction.starts[here.round]
            rules = np.zeros((2, count, self.widths[here.round]), np.float32)
            free, fixed = rules[:, :, : len(starts)]
            free[:] = may_draw()[:count, starts] if here.drawing else 1
            if locked is not None:
                fixed[:] = self.spot.locks[locked][starts, :count].T
                free[:, fixed.any(axis=0)] = 0
            self._rules_at[key] = sum(map(len, self._rules))
            self._rules.append(rules.ravel())
        return self._rules_at[key]


def whole_blocks(length: int) -> int:
    """A length rounded up to what the vector code works on."""
    return length + -length % BLOCK


def bucket_of(starts: list[int]) -> Any:
    """For each rank, the number of its bucket."""
    return np.searchsorted(starts, np.arange(RANKS), "right") - 1
