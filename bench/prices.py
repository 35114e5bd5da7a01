"""Prices: whether they are honest, how near they are to the slow way, and how long they take."""

from __future__ import annotations

import argparse
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from unittest import mock

import numpy as np

import badugi
from badugi._system.cores import usable_cores
from badugi.game import Game
from badugi.review._by_solver import locate
from badugi.review.prices import Decision, Move, decision_at, price, price_all
from badugi.solver import opening_book
from badugi.solver._safe_book import SafeBook
from badugi.solver.book_values import subgame_of
from badugi.solver.node import discards
from harness import check, heading, report

NUTS, HOPELESS = badugi.parse("As 2h 3d 4c"), badugi.parse("Kc Kd Kh Ks")


def new_game(seed: int) -> Game:
    return Game([1000, 1000], blinds=(5, 10), small_bet=10, seed=seed)


@cache
def book_hand(seed: int) -> list[Decision]:
    """Both players' decisions in a hand of the book against itself, with real cards."""
    rng, game = random.Random(seed), new_game(seed)
    decisions, node = [], opening_book().at()
    while game.actor is not None:
        view = game.view(game.actor)
        chances = node.strategy[badugi.evaluate(view.cards).rank]
        [action] = rng.choices(node.actions, chances)
        if isinstance(action, str):
            decisions.append(decision_at(view, action))
            game.act(action)
        else:
            thrown = discards(badugi.evaluate(view.cards), action)
            decisions.append(decision_at(view, thrown))
            game.draw(thrown)
        node = opening_book().at(*node.line, action)
    return decisions


def book_hands(hands: int) -> list[Decision]:
    return [decision for seed in range(hands) for decision in book_hand(seed)]


def blunders(decisions: Sequence[Decision]) -> Iterator[Decision]:
    """At the same turns: to fold or break the best hand, and to call with the worst."""
    for decision in decisions:
        decision = replace(decision, seen=tuple(set(decision.seen) - {*NUTS, *HOPELESS}))
        if decision.played.kind == "draw":
            yield replace(decision, cards=NUTS, played=Move("draw", 1, NUTS[3:]))
            continue
        yield replace(decision, cards=NUTS, played=Move("fold"))
        if decision.round == 3 and decision.played.kind in ("fold", "call"):
            yield replace(decision, cards=HOPELESS, played=Move("call"))


def honesty(hands: int) -> None:
    decisions = book_hands(hands)
    wrong = list(blunders(decisions[::4]))
    prices = price_all([*decisions, *wrong])
    own, blundered = prices[: len(decisions)], prices[len(decisions) :]
    check(all(each.by == "solver" for each in prices), "the solver prices every decision")
    mistakes, caught = (sum(each.mistake for each in part) for part in (own, blundered))
    error = np.median([each.error for each in own])
    detail = f"{mistakes} of {len(own)}; the median error is {error:.2f} big blinds"
    share = 100 * mistakes / len(own)
    report("the book's moves called mistakes", share, "%", at_most=1, detail=detail)
    share, detail = 100 * caught / len(wrong), f"{caught} of {len(wrong)}"
    report("blunders called mistakes", share, "%", at_least=100, detail=detail)


def accuracy(hands: int) -> None:
    """What a fold would lose where the book stays in, beside the value by `advice(dead=)`."""
    staying = [made for made in book_hands(hands) if made.played.kind not in ("fold", "draw")]
    random.Random(1).shuffle(staying)
    price(staying[0])  # the first price makes what all share
    for number, count in enumerate([5, 8, 30]):
        gaps, errors, seconds = [], [], np.zeros(2)
        for decision in [made for made in staying if made.round == number][:count]:
            node = opening_book().at(*locate(decision).line)
            started = time.perf_counter()
            quick = price(replace(decision, played=Move("fold")))
            between = time.perf_counter()
            choices = node.advice(decision.cards, dead=decision.seen)
            seconds += between - started, time.perf_counter() - between
            slow = {choice.action: choice.value for choice in choices} | {"fold": 0.0}
            gaps.append(abs(quick.loss - slow[quick.best.kind]))
            errors.append(quick.error)
        quick_ms, slow_ms = 1000 * seconds / len(gaps)
        detail = (
            f"at worst {max(gaps):.2f}; {np.less_equal(gaps, errors).sum()} of {len(gaps)} within "
            f"the error; {quick_ms:.0f} ms against {slow_ms:,.0f}"
        )
        rms = float(np.sqrt(np.mean(np.square(gaps))))
        report(f"beside advice(dead=), round {number + 1}", rms, "big blinds, RMS", detail=detail)


def timed(decisions: Sequence[Decision], threads: int) -> tuple[float, list]:
    """From a book that has solved nothing. Each subgame must be solved once."""
    opening_book.cache_clear()
    solve = SafeBook._solve_for_both
    with mock.patch.object(SafeBook, "_solve_for_both", autospec=True, side_effect=solve) as solves:
        price_all(decisions[:1])
        started = time.perf_counter()
        prices = price_all(decisions, threads=threads)
        seconds = time.perf_counter() - started
    subgames = {subgame_of(locate(decision).line) for decision in decisions} - {None}
    check(solves.call_count == len(subgames), "each subgame is solved once")
    return seconds, prices


def speed(hands: int) -> None:
    first = decision_at(new_game(0).view(1), "call")
    started = time.perf_counter()
    price(first)
    report("the first hint", time.perf_counter() - started, "s")
    cores = usable_cores()
    many, few = ([d for d in book_hands(n) if d.seat == 0] for n in (hands, hands // 10))
    seconds, prices = timed(many, cores)
    detail = f"{len(many)} decisions in {seconds:.1f} s, on {cores} threads"
    report("one player's hands priced", hands / seconds, "a second", detail=detail)
    alone, same_prices = timed(many, 1)
    check(same_prices == prices, "the threads do not change a price")
    report(f"{cores} threads", alone / seconds, "× as fast as one", at_least=0.8 * cores)
    # By the decision, since a few hands may happen to be short ones.
    growth = 10 * (alone / len(many)) / (timed(few, 1)[0] / len(few))
    report("ten times the decisions", growth, "× the time", at_most=11)


if __name__ == "__main__":
    parts = {"speed": speed, "honesty": honesty, "accuracy": accuracy}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)}; or all")
    parser.add_argument("--hands", type=int, default=60, help="that the book plays itself")
    args = parser.parse_args()
    if not set(args.parts) <= set(parts):
        parser.error(f"a part is one of {', '.join(parts)}")
    heading("Prices")
    for part in args.parts or parts:
        parts[part](args.hands)
