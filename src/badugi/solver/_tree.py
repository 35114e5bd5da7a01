"""The lines that the solver holds, and where each has its rows in the tables."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ._deck import RANKS, may_draw
from ._plan import Plan
from ._rules import Line, Position, Spot

BLOCK = 16
BOOK_ROUNDS = 2
_FOLD, _SHOWDOWN, _CUT_OFF = -1, -2, -3

# As in _core/solver/tree.h, which says what the fields mean.
_DECISION = np.dtype(
    [
        ("skip", "i8", (5, 3)),
        ("child", "i4", 5),
        ("paid", "f4", 5),
        ("width", "i4", 2),
        *[(name, "i4") for name in ("actor", "count", "round", "drawing")],
        ("rules", "i8"),
    ]
)


class Memory(NamedTuple):
    """What a strategy remembers of a line: a decision, and each player's place in the tables."""

    decision: int
    at: tuple[int, int]


class Tree:
    """The decisions of a spot, for as many rounds as the plan has buckets.

    Lines that differ only in the pot share their decisions, so there are few even where the
    tables are vast. Chips are counted in `unit`, which keeps every value within 1.
    """

    def __init__(self, spot: Spot, plan: Plan) -> None:
        self.spot = spot
        self.plan = plan
        self.is_book = len(plan.starts) <= spot.draws
        self.unit = spot.pot / 2 + spot.cap * sum(spot.bet_sizes)
        self.widths = [-(-len(starts) // BLOCK) * BLOCK for starts in plan.starts]
        self.bucket_of = np.array(
            [np.searchsorted(starts, np.arange(RANKS), "right") - 1 for starts in plan.starts],
            np.int16,
        )
        self._towards_locks = {line[:n] for line in spot.locks for n in range(len(line) + 1)}
        self._rows: list[tuple[Any, ...]] = []
        self._rules = [np.zeros(BLOCK, np.float32)]
        self._rules_at: dict[tuple[int, int, Line | None], int] = {}
        self._known: dict[object, tuple[int, list[int]]] = {}
        root, sizes = self._add(spot.start._replace(stake=0), (0, 0), ())
        self.entries = sizes[0] + sizes[1]
        self.memos = sizes[2]
        self.dtype = np.dtype(np.uint16 if plan.narrow else np.float32)
        self.root = Memory(root, (0, sizes[0]))
        self.decisions = np.array(self._rows, _DECISION)
        self.rules = np.concatenate(self._rules)

    def after(self, memory: Memory, choice: int) -> Memory:
        """A draw of more cards than the tree has is remembered as the most that it has."""
        decision = self.decisions[memory.decision]
        choice = min(choice, decision["count"] - 1)
        first, second = (decision["skip"][choice, :2] + memory.at).tolist()
        return Memory(int(decision["child"][choice]), (first, second))

    def _add(
        self, here: Position, drew: tuple[int, int], line: Line | None
    ) -> tuple[int, list[int]]:
        """A decision's number, and the entries from there on: of each player, and of the memos."""
        if here.round == len(self.widths):
            return _CUT_OFF, [0, 0, 0]
        line = line if line in self._towards_locks else None
        key = here, drew if here.round < self.spot.draws else None, line
        if key in self._known:
            return self._known[key]
        actor = here.actor
        assert actor is not None
        actions = self.spot.actions(here)
        if here.drawing:
            actions = actions[: self.plan.most_cards[here.round][drew[actor]] + 1]
        width = [self.widths[here.round]] * 2
        if here.drawing and actor == 1:
            width[0] = self.widths[min(here.round + 1, len(self.widths) - 1)]
        sizes = [0, 0, 0]
        sizes[actor] = len(actions) * width[actor]
        skip, child, paid = [[0, 0, 0]] * 5, [_SHOWDOWN] * 5, [0.0] * 5
        for n, action in enumerate(actions):
            then = self.spot.after(here, action)
            paid[n] = then.stake / self.unit
            if action == "fold":
                child[n] = _FOLD
                paid[n] = here.bets[actor] * self.spot.bet_sizes[here.round] / self.unit
            elif then.actor is not None:
                drawn = ((drew[0], n) if actor else (n, drew[1])) if here.drawing else drew
                onward = None if line is None else (*line, action)
                child[n], below = self._add(then._replace(stake=0), drawn, onward)
                skip[n] = sizes
                sizes = [size + more for size, more in zip(sizes, below, strict=True)]
                sizes[2] += here.drawing * (width[1 - actor] + 1)
        rules = self._add_rules(here, len(actions), line if line in self.spot.locks else None)
        self._rows.append(
            (skip, child, paid, width, actor, len(actions), here.round, here.drawing, rules)
        )
        self._known[key] = len(self._rows) - 1, sizes
        return self._known[key]

    def _add_rules(self, here: Position, count: int, locked: Line | None) -> int:
        if locked is None and not here.drawing:
            return -1
        key = here.round, count, locked
        if key not in self._rules_at:
            starts = self.plan.starts[here.round]
            rules = np.zeros((2, count, self.widths[here.round]), np.float32)
            free, fixed = rules[:, :, : len(starts)]
            free[:] = may_draw()[:count, starts] if here.drawing else 1
            if locked is not None:
                fixed[:] = self.spot.locks[locked][starts, :count].T
                free[:, fixed.any(axis=0)] = 0
            self._rules_at[key] = sum(map(len, self._rules))
            self._rules.append(rules.ravel())
        return self._rules_at[key]
