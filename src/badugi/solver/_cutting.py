"""Cutting a book from a whole solution."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._best_response import reach_of_cuts
from ._book import VALUE_STEPS, first_round_rows, first_round_turns
from ._profile import Profile, PublicState
from ._safe_book import CUT_VALUE_STEPS, SafeBook
from ._tables import new_tables
from ._training import Trainer
from ._tree import Cursor, Tree
from .deck import RANKS
from .rules import Floats

# A line is rare for a player who plays their own part of it less often than this. What is stored
# for it is coarser, which saves room and costs next to nothing.
_RARE = 1e-3
_FIRST_CHANCE_STEPS = 255  # a chance is a whole number of parts in this many
_LATER_CHANCE_STEPS = 64
_RARE_CHANCE_STEPS = 8
_RARE_VALUE_STEP = 4  # of the usual steps

# A re-solve's error counts as often as its line is played, and falls with about the 2.3rd power
# of its iterations. The least error for the work then comes of iterations by this power of reach.
_POWER = 1 / 3.3
_ITERATIONS_IF_CERTAIN = 2800
_OPPONENT_STRAYS = 0.01  # a best response also takes lines that the solution does not
_FEWEST_ITERATIONS, _MOST_ITERATIONS = 40, 600
_UNREACHED_ITERATIONS = 300  # these are solved only to advise, and are never measured


def cut(whole: Profile, rounds: int) -> SafeBook:
    """The book of the first rounds of a solution that has no locks."""
    abstraction = whole.tree.abstraction
    first_rounds = replace(abstraction, starts=abstraction.starts[:rounds], narrow=False)
    tree = Tree(whole.tree.spot, first_rounds)
    rest_buckets = np.zeros((len(abstraction.starts) - rounds, RANKS), np.uint8)
    for row, starts in zip(rest_buckets, abstraction.starts[rounds:], strict=True):
        row[starts] = 1
    book = SafeBook(
        tree,
        chances=_rounded_chances(whole, tree),
        values=np.zeros(first_round_rows(tree) * RANKS, np.int16),
        rest_buckets=rest_buckets,
        cut_values=np.zeros((tree.cuts, 2, len(abstraction.starts[rounds])), np.int16),
        iterations=np.zeros((tree.cuts, 2), np.uint16),
    )
    # Each of these tables is worked out from those before it.
    reach = reach_of_cuts(tree, book.strategy)
    book.tables["iterations"][:] = _iterations(reach)
    for number in range(tree.cuts):
        steps = _values_at(whole, book, number) * (CUT_VALUE_STEPS / tree.unit)
        for player in (0, 1):  # a player's values serve the other's re-solve
            step = _RARE_VALUE_STEP if reach[number, 1 - player] < _RARE else 1
            rounded = step * np.rint(steps[player] / step)
            book.tables["cut_values"][number, player] = np.diff(rounded, prepend=0)
    book.tables["values"][:] = _first_round_values(book)
    return SafeBook(tree, **book.tables)


def _rounded_chances(whole: Profile, tree: Tree) -> NDArray[np.uint8]:
    chances = np.zeros(tree.entries, np.uint8)

    def add_turn(state: PublicState, cursor: Cursor, reach: Floats) -> None:
        """`state` is in the whole solution, and `cursor` in the book."""
        actor, number = state.position.actor, state.position.round
        if actor is None or number == tree.rounds:
            return
        steps = _FIRST_CHANCE_STEPS if number == 0 else _LATER_CHANCE_STEPS
        if reach[actor] < _RARE:
            steps = _RARE_CHANCE_STEPS
        count, width = len(state.tried), tree.widths[number]
        rows = chances[cursor.offsets[actor] :][: count * width].reshape(count, width)
        starts = tree.abstraction.starts[number]
        rows[:, : len(starts)] = np.rint(state.strategy[starts, :count].T * steps)
        for choice, action in enumerate(state.tried):
            onward = reach.copy()
            onward[actor] *= (state.ranges[actor] * state.strategy[:, choice]).sum()
            add_turn(state.step(action), tree.after(cursor, choice), onward)

    add_turn(whole.start(), tree.root, np.ones(2))
    return chances


def _values_at(whole: Profile, book: SafeBook, cut: int) -> Floats:
    """By player and bucket, what the whole solution wins from a cut on, against the book's range.

    A sweep gives the values of playing in proportion to its regrets. So it is given the whole
    solution's average strategy in their place.
    """
    rest = book.rest_tree(cut)
    if not whole.tree.abstraction.narrow:  # the two tables must hold numbers of one type
        rest = Tree(rest.spot, replace(rest.abstraction, narrow=False))
    strategy = _average_after(whole, book.tree.choices_to(cut), rest)
    regrets, average = new_tables(rest, 2)
    trainer = Trainer(rest, regrets, average, threads=1, draws=book.rest_draws)

    buckets = len(rest.abstraction.starts[0])
    values = np.zeros((2, buckets))
    for player in (0, 1):
        regrets[:] = strategy  # again for each player, because a sweep changes the regrets
        opponents_range = trainer.ranges[1 - player]
        values[player] = trainer.sweep(player, opponents_range, iteration=1)[:buckets]
    return values * rest.unit


def _average_after(whole: Profile, choices: Sequence[int], rest: Tree) -> NDArray[Any]:
    """The whole solution's average strategy after these choices, as a table for `rest`."""
    cursor = whole.tree.root
    for choice in choices:
        cursor = whole.tree.after(cursor, choice)
    # A table has player 0's entries and then player 1's. In each part, a subtree's lie together.
    start_0, start_1 = cursor.offsets
    entries_0 = rest.root.offsets[1]
    entries_1 = rest.entries - entries_0
    table = whole.tables["average"]
    part_0 = table[start_0 : start_0 + entries_0]
    part_1 = table[start_1 : start_1 + entries_1]
    return np.concatenate([part_0, part_1])


def _iterations(reach: Floats) -> Floats:
    """By cut and player, how long a re-solve runs."""
    opponents_reach = reach[:, ::-1]
    importance = reach * (opponents_reach + _OPPONENT_STRAYS)
    wanted = np.rint(_ITERATIONS_IF_CERTAIN * importance**_POWER)
    bounded = np.clip(wanted, _FEWEST_ITERATIONS, _MOST_ITERATIONS)
    return np.where(reach > 0, bounded, _UNREACHED_ITERATIONS)


def _first_round_values(book: SafeBook) -> Floats:
    rows = []
    for line, _ in first_round_turns(book.tree):
        state = reduce(PublicState.step, line, book.start())
        assert state.position.actor is not None
        values = book.walk_actions(state, partial(book.values_at_cuts, state.position.actor))
        rows.append(np.where(np.isfinite(values), values, 0).T)
    steps = np.rint(np.vstack(rows) * (VALUE_STEPS / book.tree.spot.small_bet))
    differences: Floats = np.diff(steps, prepend=0)
    return differences.ravel()
