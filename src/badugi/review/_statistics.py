"""A hand's position, and the counts behind the usual statistics."""

from collections import Counter
from collections.abc import Sequence
from decimal import MAX_PREC, Decimal, localcontext
from heapq import nlargest, nsmallest
from operator import attrgetter
from typing import NamedTuple

from ..game.betting import blind_seats
from ..histories import Record
from .reading import Played
from .results import HandResult, Total

POSITIONS = ("early", "hijack", "cutoff", "button", "small blind", "big blind")
_BIGGEST = 5


class Counted(NamedTuple):
    result: HandResult
    big_blinds: float  # the result, in those of its own hand
    events: list[str]


def counted(hand: Played) -> Counted:
    record = hand.record
    assert record.payoffs
    assert record.stakes
    net = record.payoffs[hand.seat]
    result = HandResult(
        hand=record.hand,
        file=hand.file,
        time=record.time,
        currency=currency_of(record),
        position=position_of(record, hand.seat),
        net=net,
        notes=record.report.notes,
    )
    big_blind = record.stakes.big_blind or record.stakes.small_bet  # a game may have only antes
    return Counted(result, float(net / big_blind) if big_blind else 0.0, _events(hand))


def currency_of(record: Record) -> str:
    """Amounts may be added up only where this is the same."""
    if record.tournament:
        return f"tournament {record.tournament}"
    return record.currency_code or record.currency or "play money"


def position_of(record: Record, seat: int) -> str:
    seats = len(record.names)
    small_blind, big_blind = blind_seats(seats)
    if seats > 2 and _has_no_small_blind(record):
        small_blind, big_blind = -1, 0
    if seat == big_blind:
        return "big blind"
    if seat == small_blind and seats > 2:  # heads-up, it is the button's
        return "small blind"
    before_the_button = seats - 1 - seat
    return ("button", "cutoff", "hijack")[before_the_button] if before_the_button < 3 else "early"


def _has_no_small_blind(record: Record) -> bool:
    """When its player has left, the first seat posts the big blind."""
    assert record.stakes
    blinds = [action for action in record.actions if action.kind == "blind"]
    if not blinds or record.stakes.small_blind == record.stakes.big_blind:
        return False
    is_big = blinds[0].amount == record.stakes.big_blind or len(blinds) == 1
    return blinds[0].seat == 0 and is_big


def _events(hand: Played) -> list[str]:
    """What the player did, or had the chance to do. Only the events after a draw may repeat."""
    once: set[str] = set()
    after_a_draw = []
    raises = 0
    live = set(range(len(hand.record.names)))
    for action in hand.record.actions:
        kind = action.kind
        if kind in ("ante", "blind"):
            continue
        if kind == "fold":
            live.remove(action.seat)
        is_aggressive = kind in ("bet", "raise")
        if action.seat == hand.seat and action.round == 0:
            once.add("had a turn")
            if is_aggressive or kind == "call":
                once.add("played")
            if is_aggressive:
                once.add("raised")
            if raises == 1:
                once.add("faced a raise")
            if raises == 1 and is_aggressive:
                once.add("reraised")
        elif action.seat == hand.seat:
            once.add("saw a draw")
            after_a_draw.append("later bets" if is_aggressive else f"later {kind}s")
        raises += is_aggressive
    if hand.seat in live and len(live) > 1:
        once.add("showdown")
        if hand.seat in hand.winners:
            once.add("won showdown")
    return [*once, *after_a_draw]


def totals_of(hands: Sequence[Counted]) -> tuple[Total, ...]:
    """A total for each currency, those with the most hands first."""
    by_currency: dict[str, list[Counted]] = {}
    for hand in hands:
        by_currency.setdefault(hand.result.currency, []).append(hand)
    groups = sorted(by_currency.values(), key=len, reverse=True)
    return tuple(_total(group, _by_position(group)) for group in groups)


def _by_position(hands: Sequence[Counted]) -> dict[str, Total]:
    groups = {name: [hand for hand in hands if hand.result.position == name] for name in POSITIONS}
    return {name: _total(group, {}) for name, group in groups.items() if group}


def _total(hands: Sequence[Counted], positions: dict[str, Total]) -> Total:
    results = [hand.result for hand in hands]
    events = Counter(event for hand in hands for event in hand.events)
    net_of = attrgetter("net")
    with localcontext(prec=MAX_PREC):
        net = sum(map(net_of, results), Decimal())

    def ratio(part: str, whole: str) -> float | None:
        return events[part] / events[whole] if events[whole] else None

    return Total(
        currency=results[0].currency,
        hands=len(hands),
        net=net,
        bb_per_100=100 * sum(hand.big_blinds for hand in hands) / len(hands),
        vpip=ratio("played", "had a turn"),
        pfr=ratio("raised", "had a turn"),
        three_bet=ratio("reraised", "faced a raise"),
        aggression=ratio("later bets", "later calls"),
        showdowns=events["showdown"],
        went_to_showdown=ratio("showdown", "saw a draw"),
        won_at_showdown=ratio("won showdown", "showdown"),
        wins=tuple(hand for hand in nlargest(_BIGGEST, results, net_of) if hand.net > 0),
        losses=tuple(hand for hand in nsmallest(_BIGGEST, results, net_of) if hand.net < 0),
        positions=positions,
    )
