"""What decisions cost: by the solver where it applies, and else a draw by its showdown odds."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cache, partial
from threading import Event

from .._arguments import thread_count
from .._system.scheduler import Threads
from ..solver.book_values import BookTurn, prepare, subgame_of
from ..solver.rules import Line
from ._by_odds import price_by_odds
from ._by_solver import Solved, has_solved_keep, locate, price_by_solver
from ._decisions import Decision as Decision
from ._decisions import Move as Move
from ._decisions import decision_at as decision_at
from ._decisions import decisions_of as decisions_of
from ._decisions import has_hidden_discards
from ._price import NOTES as NOTES
from ._price import Price as Price

_BATCH = 32  # decisions in a task that solves nothing: under a second's work


def price(decision: Decision) -> Price:
    """The price of one decision."""
    return _price(decision, _plan(decision), BookTurn)


def price_all(
    decisions: Sequence[Decision],
    *,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[Price]:
    """The price of each decision, in order. Each is what `price` gives, whatever `threads`.

    Decisions in one subgame share a task, so it is solved once. `progress` is called on the
    calling thread, with how many decisions are priced and how many there are.
    """
    count = thread_count(threads)
    plans = [_plan(decision) for decision in decisions]
    prices: dict[int, Price] = {}
    stopped = Event()

    def price_some(places: list[int]) -> None:
        book = cache(BookTurn)  # it holds what is solved, until the task ends
        for place in places:
            if not stopped.is_set():
                prices[place] = _price(decisions[place], plans[place], book)

    if progress:
        progress(0, len(decisions))
    if any(isinstance(plan, Solved) for plan in plans):
        prepare()
    tasks = [partial(price_some, places) for places in _batches(plans)]
    with Threads(count) as pool, closing(pool.in_order(tasks, stopped.set)) as finished:
        for _ in finished:
            if progress:
                progress(len(prices), len(decisions))
    return [prices[place] for place in range(len(decisions))]


def _plan(decision: Decision) -> Solved | str:
    """Where the solver prices a decision, or the note that says why it does not."""
    solved = locate(decision)
    if isinstance(solved, str):
        return solved
    if not _shows_cards(decision):
        return "hidden_cards"
    return solved if has_solved_keep(decision) else "other_keep"


def _price(decision: Decision, plan: Solved | str, book: Callable[[], BookTurn]) -> Price:
    unknown = ("hidden_discards",) if has_hidden_discards(decision) else ()
    if isinstance(plan, Solved):
        return price_by_solver(decision, plan._replace(notes=plan.notes + unknown), book())
    if decision.played.kind != "draw":
        return Price(decision, notes=(plan,))
    if not _shows_cards(decision):
        return Price(decision, notes=("hidden_cards",))
    return price_by_odds(decision, (plan, *unknown))


def _shows_cards(decision: Decision) -> bool:
    return bool(decision.cards) and len(decision.played.discard) == decision.played.cards


def _batches(plans: list[Solved | str]) -> Iterator[list[int]]:
    """The places of the decisions for each task: first a task for each subgame, largest first."""
    by_subgame: dict[int, list[int]] = {}
    by_line: dict[Line | None, list[int]] = {}
    for place, plan in enumerate(plans):
        line = plan.line if isinstance(plan, Solved) else None
        if line is not None and (subgame := subgame_of(line)) is not None:
            by_subgame.setdefault(subgame, []).append(place)
        else:
            by_line.setdefault(line, []).append(place)
    yield from sorted(by_subgame.values(), key=len, reverse=True)
    for places in by_line.values():
        yield from (places[start : start + _BATCH] for start in range(0, len(places), _BATCH))
