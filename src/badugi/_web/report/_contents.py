"""What the review's page shows, as plain data that is worded already."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Any

from ...cards import names_of
from ...review import HandResult, PricedDecision, Review, Total, wording
from ...review.prices import Price
from ...review.reading import Played
from ...review.reviewing import priced_decision, why_unpriced
from .. import replay

Data = dict[str, Any]
Money = Callable[[Decimal | int], str]


def contents_of(
    review: Review, hands: Sequence[Played], prices: Sequence[Sequence[Price]] | None
) -> tuple[Data, Iterator[replay.Replay]]:
    """All but the replays, and then a replay of each hand. A hand is known by its place."""
    by_hand = prices or [()] * len(hands)
    # Totals hold the very results that `review.hands` does, and two hands may be equal.
    places = {id(result): place for place, result in enumerate(review.hands)}
    signs = {r.currency: hand.record.currency for r, hand in zip(review.hands, hands, strict=True)}
    money = {currency: _money_in(sign) for currency, sign in signs.items()}
    contents = {
        "player": review.player,
        "priced": bool(review.decisions),
        "headings": wording.HEADINGS,
        "totals": [_total(total, money[total.currency], places) for total in review.totals],
        "hands": [
            _row(result, hand, of_hand, money[result.currency])
            for result, hand, of_hand in zip(review.hands, hands, by_hand, strict=True)
        ],
        "notes": list(wording.small_print(review)),
    }
    replays = (
        replay.of_history(
            hand.record,
            hand.seat,
            money[result.currency],
            hand.dead_posts,
            {price.decision.place: _price(hand, price) for price in of_hand},
        )
        for result, hand, of_hand in zip(review.hands, hands, by_hand, strict=True)
    )
    return contents, replays


def _money_in(sign: str) -> Money:
    before = "" if sign.isalpha() else sign  # a code such as USD is in the heading
    return lambda chips: before + wording.amount(chips)


def _total(total: Total, money: Money, places: dict[int, int]) -> Data:
    def results(part: Total) -> Data:
        return {
            "hands": part.hands,
            "net": replay.signed(part.net, money) or money(0),
            "value": float(part.net),
            "rate": wording.win_rate(part).replace("-", "\N{MINUS SIGN}"),
            "vpip": wording.percent(part.vpip),
            "pfr": wording.percent(part.pfr),
        }

    return results(total) | {
        "currency": total.currency,
        "statistics": wording.statistics(total),
        "positions": [results(part) | {"name": name} for name, part in total.positions.items()],
        "rate_note": wording.note_on_win_rate(total),
        "wins": [places[id(hand)] for hand in total.wins],
        "losses": [places[id(hand)] for hand in total.losses],
    }


def _row(result: HandResult, hand: Played, prices: Sequence[Price], money: Money) -> Data:
    mistakes = [priced_decision(hand, price) for price in prices if price.mistake]
    # Big blinds add up. Shares of the pot do not, so the largest stands for the hand.
    big_blinds = sum(each.loss for each in mistakes if each.by == "solver")
    share = max((each.loss for each in mistakes if each.by != "solver"), default=0)
    costs = [("solver", big_blinds), ("showdown odds", share)]
    return {
        "number": str(result.hand),
        "currency": result.currency,
        "time": f"{result.time:%Y-%m-%d %H:%M}" if result.time else "",
        "position": result.position,
        "holding": replay.holding_of(hand.record.cards[hand.seat]),
        "net": replay.signed(result.net, money) or money(0),
        "value": float(result.net),
        "cost": " + ".join(wording.short_cost(by, loss) for by, loss in costs if loss),
        "losses": [big_blinds, share],
        "mistakes": list(map(_mistake, mistakes)),
    }


def _mistake(decision: PricedDecision) -> Data:
    return {
        "by": decision.by,
        "loss": decision.loss,
        "cost": wording.short_cost(decision.by, decision.loss),
        "stage": wording.stage(decision),
        "holding": replay.holding_of(decision.cards),
        "played": decision.played,
        "best": decision.best,
    }


def _price(hand: Played, price: Price) -> Data:
    if not price.by:
        text = f"No verdict. {why_unpriced(price)}"
        return {"verdict": "unpriced", "mark": "", "text": text, "notes": []}
    decision = priced_decision(hand, price)
    if decision.mistake:
        verdict, mark = "mistake", wording.short_cost(decision.by, decision.loss)
        text = f"A mistake that cost {wording.cost(decision)}. Best: {decision.best}."
    elif decision.best == decision.played:
        verdict, mark, text = "best", "best", "The best move."
    else:
        verdict, mark, text = (
            "close",
            "close",
            f"No clear mistake. Perhaps better: {decision.best}.",
        )
    notes = wording.caveats(decision)
    if price.decision.played.cards:  # by now the table shows the new cards
        notes.insert(0, f"Held {names_of(decision.cards)}.")
    return {"verdict": verdict, "mark": mark, "text": text, "notes": notes}
