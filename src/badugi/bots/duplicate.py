"""Playing a match in duplicate: each deal once with every bot in every seat."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from .._arguments import thread_count, whole_number
from .._core.match.hands import Hands, shuffle
from .._core.ranking.table import MOST_SEATS
from ..errors import BadugiError
from ..game.tables import ACTIONS, dealt_tables, read_rules
from ._estimate import FOLDS, Estimate
from ._luck import VARIATES, variates
from .asking import THREADS, Bot, Turns, ask_about, bot_name, generator_from
from .results import Habits, MatchResult, result_of
from .seating import check_table

_CAP = 4
_MOST_HANDS = 10**15
_DEALS_FOR_EACH_BOT = 2048  # in a batch: about the most turns that one call to a bot has


def match(
    bots: Iterable[Bot],
    *,
    hands: int,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> MatchResult:
    """Play bots against each other by the rules of `Tables`, and measure what each wins.

    Each deal is played once with every bot in every seat, and much of the luck that is left is
    taken out. The estimate is unbiased for any way of choosing but one: to remember the cards of
    other hands, and work out which deal is being repeated.

    Parameters
    ----------
    bots : iterable of Bot
        From 2 to 8. Each is called on this thread, with a batch of its turns.
    hands : int
        How many to play. It is rounded up to a multiple of the number of bots.
    seed : int, optional
        One seed gives one result, whatever `threads`, if each bot that mixes has a seed too.
    threads : int, optional
        The most threads to use, here and in `solved`: by default one for each core.
    progress : callable, optional
        It is called now and then with the hands played and the hands in all.

    Returns
    -------
    MatchResult
        It prints as a report.

    Raises
    ------
    BadugiError
        If an argument is outside its limits. Also if a bot raises, or returns an illegal action or
        a wrong shape: the message has its name and the position.
    TypeError
        If a bot cannot be called.

    Examples
    --------
    >>> from badugi import bots
    >>> def folder(observations, legal):
    ...     return legal.argmax(axis=1)
    >>> def raiser(observations, legal):
    ...     return 18 - legal[:, ::-1].argmax(axis=1)
    >>> bots.match([folder, raiser], hands=1000).mbb
    (-750.0, 750.0)
    """
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {type(progress).__name__}")
    contest = Match(_read_bots(bots), hands, seed, threads)
    contest.play(progress)
    return contest.result()


class Match:
    """A match under way. If `play` is interrupted, `result` has the deals that were finished."""

    def __init__(
        self,
        bots: Sequence[Bot],
        hands: int,
        seed: int | None,
        threads: int | None,
        names: Sequence[str] | None = None,
    ) -> None:
        check_size(len(bots), hands)
        self._bots = bots
        self._names = _told_apart(names or [bot_name(bot) for bot in self._bots])
        self._players = len(self._bots)
        for bot, name in zip(self._bots, self._names, strict=True):
            check_table(bot, name, self._players, _CAP)
        self._deals = math.ceil(hands / self._players)
        self._rules = read_rules(self._players, _CAP)
        self._threads = thread_count(threads)
        self._random = generator_from(seed)
        self._estimate = Estimate(self._players, VARIATES)
        self._habits = np.zeros((self._players, len(Habits._fields), 2), np.int64)

    @property
    def hands(self) -> int:
        """How many the result has so far."""
        return self._estimate.deals * self._players

    def play(self, progress: Callable[[int, int], object] | None) -> None:
        def report(played: int) -> None:
            if progress is not None:
                progress(played, self._deals * self._players)

        batch = _DEALS_FOR_EACH_BOT * self._players
        batches = math.ceil(self._deals / batch)
        groups_in_a_batch = math.ceil(FOLDS / batches)  # so that every fold has deals
        earlier_limit = THREADS.set(self._threads)
        try:
            for batches_left in range(batches, 0, -1):
                deals = (self._deals - self._estimate.deals) // batches_left
                self._play_batch(deals, min(groups_in_a_batch, deals), report)
        finally:
            THREADS.reset(earlier_limit)

    def result(self) -> MatchResult:
        return result_of(self._names, self.hands, *self._estimate.result(), self._habits)

    def _play_batch(self, deals: int, group_count: int, report: Callable[[int], None]) -> None:
        """Make a pass over the deals for each seat. A call to a bot has deals of one group only."""
        players = self._players
        tables = dealt_tables(self._rules, deals, int(self._random.integers(1 << 63)))
        decks = shuffle(tables)
        # Who sits on whose left matters, so each deal has its own order round the table.
        in_order = np.tile(np.arange(players, dtype=np.int8), (deals, 1))
        seating = self._random.permuted(in_order, axis=1)
        groups = np.array_split(np.arange(deals), group_count)

        gains = np.zeros((deals, players))
        luck = np.zeros((deals, players, VARIATES), np.float32)
        habits = np.zeros((group_count, *self._habits.shape), np.int64)
        played = self.hands
        for passes_left in reversed(range(players)):
            # In a new order, so that neither a call nor a row tells which deal it repeats.
            for group in self._random.permutation(group_count):
                rows = self._random.permutation(groups[group])
                hands = Hands(self._rules, tables[rows], seating[rows])
                for finished in self._play_out(hands):
                    report(played + finished)
                played += len(rows)
                discards, pots = np.asarray(hands.discards), np.asarray(hands.pots)
                seats_luck = variates(decks[rows], discards, pots, self._threads)
                gains[rows] += _by_bot(np.asarray(hands.rewards), seating[rows])
                luck[rows] += _by_bot(seats_luck, seating[rows])
                habits[group] += hands.habits
                if not passes_left:
                    self._estimate.add(gains[rows] / players, luck[rows] / players)
                    self._habits += habits[group]
            seating = np.roll(seating, 1, axis=1)

    def _play_out(self, hands: Hands) -> Iterator[int]:
        """Ask the bots in turn until every hand is over. Yield how many are, now and then."""
        to_act = np.asarray(hands.to_act)
        while to_act.max() >= 0:
            for number, (bot, name) in enumerate(zip(self._bots, self._names, strict=True)):
                rows = np.flatnonzero(to_act == number)
                if len(rows):
                    hands.step(rows, ask_about(bot, name, partial(self._turns, hands, rows)))
            yield int(np.count_nonzero(to_act < 0))

    def _turns(self, hands: Hands, rows: NDArray[np.intp]) -> Turns:
        observations = np.empty((len(rows), self._rules.features), np.uint8)
        legal = np.empty((len(rows), ACTIONS), np.bool_)
        hands.observe(rows, observations, legal)
        return observations, legal


def _by_bot(by_seat: NDArray[np.float32], seating: NDArray[np.int8]) -> NDArray[np.float32]:
    """Put each table's figures in the order of the bots."""
    by_bot = np.empty_like(by_seat)
    by_bot[np.arange(len(seating))[:, None], seating] = by_seat
    return by_bot


def check_size(bots: int, hands: int) -> None:
    if not 2 <= bots <= MOST_SEATS:
        raise BadugiError(f"a match has 2 to {MOST_SEATS} bots, not {bots}")
    whole_number(hands, "hands", 1, _MOST_HANDS)


def _read_bots(given: Iterable[Bot]) -> list[Bot]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise TypeError(f"bots must be a list of bots, not {type(given).__name__}")
    bots = list(given)
    for place, bot in enumerate(bots):
        if not callable(bot):
            raise TypeError(f"bots[{place}] must be a function, not {type(bot).__name__}")
    return bots


def _told_apart(names: Sequence[str]) -> tuple[str, ...]:
    """Bots of one name get their place in the list, from 1, as in `caller #2`."""
    counts = Counter(names)
    return tuple(
        name if counts[name] == 1 else f"{name} #{place}" for place, name in enumerate(names, 1)
    )
