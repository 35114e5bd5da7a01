"""A finished hand as frames of plain data, which `page/replay.js` shows one by one.

A replay has `number`, `names`, the viewer's `seat`, each seat's starting `stacks`, the holdings as
`dealt`, the `frames`, the `result`, and the `prices` of some frames, by their place. A frame is
`[round, seat, kind, amount, stack, bet, pot]`: a move, and the seat's chips and the pot after it.
A draw's frame also has the cards thrown and the new holding, where they are known. A holding is
`[cards, those that play, label]`. A price has a `verdict`, a short `mark`, a `text` and `notes`.
Amounts are text, so that cents and huge stacks stay exact.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from ..cards import DECK, NAMES
from ..game.dealing import HAND_SIZE
from ..game.record import HandRecord
from ..game.view import Action
from ..hands import evaluate, in_order
from ..histories import Record

Replay = dict[str, Any]
Chips = Decimal | int
Cards = Sequence[int]
Prices = Mapping[int, object]  # by the move's place in the hand's actions


class _Seat(NamedTuple):
    """What may be shown of one seat's cards."""

    holdings: list[Cards]  # as dealt, and after each draw. An unknown one is short of cards.
    thrown: list[Cards]


def of_game(record: HandRecord, number: int, seat: int | None) -> Replay:
    """A hand of our table, with only the cards that `seat` saw. A watcher has no seat."""
    drawers = [action.seat for action in record.actions if action.kind == "draw"]
    seats = []
    for each, dealt in enumerate(record.dealt):
        counts = _cards_drawn(record.actions, each)
        if each == seat:
            draws = [draw for who, draw in zip(drawers, record.draws, strict=True) if who == each]
            seats.append(_followed(dealt, draws, counts))
        else:
            shown = record.showdown[each].cards if each in record.showdown else ()
            hidden: list[Cards] = [()] * len(counts)
            seats.append(_Seat([*hidden, shown], hidden))
    return _replay(record, number, seat, seats, "{:,}".format, {}, {})


def of_history(
    record: Record,
    seat: int,
    money: Callable[[Chips], str],
    dead_posts: Mapping[int, Decimal],
    prices: Prices,
) -> Replay:
    """A hand that has payoffs, with every holding that its history shows."""
    assert record.dealt is not None
    assert record.draws is not None
    seats = []
    for each, last_held in enumerate(record.cards):
        counts = _cards_drawn(record.actions, each)
        cards = _followed(record.dealt[each], record.draws[each], counts)
        # A hand that shows only at the end was also held for as long as it stood pat.
        last_change = max((draw for draw, count in enumerate(counts, 1) if count), default=0)
        cards.holdings[last_change:] = [last_held] * (len(counts) + 1 - last_change)
        seats.append(cards)
    return _replay(record, record.hand, seat, seats, money, dead_posts, prices)


def _cards_drawn(actions: Sequence[Action], seat: int) -> list[int]:
    return [action.amount for action in actions if action.kind == "draw" and action.seat == seat]


def _followed(dealt: Cards, draws: Sequence[tuple[Cards, Cards]], counts: Sequence[int]) -> _Seat:
    holdings = [dealt]
    for (thrown, received), count in zip(draws, counts, strict=True):
        kept = [card for card in holdings[-1] if card not in thrown]
        holdings.append([*kept, *received] if len(thrown) == count else received)
    return _Seat(holdings, [thrown for thrown, _ in draws])


class _Chips:
    """Follows the chips through a hand's actions."""

    def __init__(self, stacks: Sequence[Chips]) -> None:
        self.stacks = list(stacks)
        self.paid: list[Chips] = [0] * len(stacks)
        self.bets: list[Chips] = [0] * len(stacks)  # in this round
        self._to_match: list[Chips] = [0] * len(stacks)  # all that was paid, but for dead posts

    def play(self, action: Action, dead: Chips) -> None:
        seat = action.seat
        if action.kind == "draw":
            return
        is_level = action.kind in ("bet", "raise")
        chips = action.amount - self.bets[seat] if is_level else action.amount
        self._pay(seat, chips, dead)
        if action.kind != "ante":
            self.bets[seat] += chips - dead

    def end_round(self) -> tuple[int, Chips]:
        """Give back what nobody matched, and say to whom."""
        self.bets = [0] * len(self.bets)
        second, highest = sorted(self._to_match)[-2:]
        seat, uncalled = self._to_match.index(highest), highest - second
        self._pay(seat, -uncalled, 0)
        return seat, uncalled

    def _pay(self, seat: int, chips: Chips, dead: Chips) -> None:
        self.stacks[seat] -= chips
        self.paid[seat] += chips
        self._to_match[seat] += chips - dead


def _replay(
    record: Record | HandRecord,
    number: int | str | None,
    viewer: int | None,
    seats: Sequence[_Seat],
    money: Callable[[Chips], str],
    dead_posts: Mapping[int, Decimal],
    prices: Prices,
) -> Replay:
    assert record.payoffs is not None
    assert record.finishing_stacks is not None
    chips = _Chips(record.starting_stacks)
    frames: list[list[object]] = []
    priced = {}
    for place, action in _with_returns(record.actions, chips, dead_posts):
        if place is not None and place in prices:
            priced[len(frames)] = prices[place]
        frames.append(_frame(action, chips, seats[action.seat], money))
    payoffs: Sequence[Chips] = record.payoffs
    won = [payoff + paid for payoff, paid in zip(payoffs, chips.paid, strict=True)]
    return {
        "number": str(number),
        "names": record.names,
        "seat": viewer,
        "stacks": list(map(money, record.starting_stacks)),
        "dealt": [holding_of(tuple(seat.holdings[0])) for seat in seats],
        "frames": frames,
        "result": {
            "stacks": list(map(money, record.finishing_stacks)),
            "payoffs": [signed(payoff, money) for payoff in payoffs],
            "won": [[seat, money(amount)] for seat, amount in enumerate(won) if amount > 0],
            "shown": list(record.showdown),
        },
        "prices": priced,
    }


def _frame(
    action: Action, chips: _Chips, cards: _Seat, money: Callable[[Chips], str]
) -> list[object]:
    def unless_zero(amount: Chips) -> str:
        return money(amount) if amount else ""

    round_, seat, kind = action.round, action.seat, action.kind
    after = unless_zero(chips.stacks[seat]), unless_zero(chips.bets[seat]), money(sum(chips.paid))
    if kind != "draw":
        return [round_, seat, kind, unless_zero(action.amount), *after]
    thrown, holding = _names(cards.thrown[round_ - 1]), holding_of(tuple(cards.holdings[round_]))
    return [round_, seat, kind, action.amount, *after, thrown, holding]


def _with_returns(
    actions: Sequence[Action], chips: _Chips, dead_posts: Mapping[int, Decimal]
) -> Iterator[tuple[int | None, Action]]:
    """Play each action on `chips`, and give it with its place. An uncalled bet has no place."""
    for place, action in enumerate(actions):
        chips.play(action, dead_posts.get(place, 0))
        yield place, action
        if place + 1 == len(actions) or actions[place + 1].round > action.round:
            seat, uncalled = chips.end_round()
            if uncalled:
                yield None, Action(action.round, seat, "returned", uncalled)  # type: ignore[arg-type]


def signed(payoff: Chips, money: Callable[[Chips], str]) -> str:
    if not payoff:
        return ""
    return f"+{money(payoff)}" if payoff > 0 else f"\N{MINUS SIGN}{money(-payoff)}"


@lru_cache(maxsize=64)  # a pat hand comes again at each draw
def holding_of(cards: tuple[int, ...]) -> tuple[str, str, str] | None:
    """The cards, those that play, and the label."""
    if len(cards) < HAND_SIZE:
        return None
    hand = evaluate(in_order([DECK[card] for card in cards]))
    return _names(hand.cards), _names(hand.playing), hand.label


def _names(cards: Cards) -> str:
    return "".join([NAMES[card] for card in cards])
