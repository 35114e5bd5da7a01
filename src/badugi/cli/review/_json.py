"""`review --json`. Money is text, so that it stays exact."""

from typing import Any

from ...review import HandResult, PricedDecision, Review, Total


def as_json(review: Review) -> dict[str, Any]:
    return {
        "player": review.player,
        "totals": list(map(_total, review.totals)),
        "decisions": list(map(_decision, review.decisions)),
        "unpriced": review.unpriced,
        "left_out": review.left_out,
    }


def _total(total: Total) -> dict[str, Any]:
    return vars(total) | {
        "net": f"{total.net:f}",
        "wins": list(map(_hand, total.wins)),
        "losses": list(map(_hand, total.losses)),
        "positions": {name: _total(part) for name, part in total.positions.items()},
    }


def _hand(hand: HandResult) -> dict[str, Any]:
    return vars(hand) | {"time": hand.time and hand.time.isoformat(), "net": f"{hand.net:f}"}


def _decision(decision: PricedDecision) -> dict[str, Any]:
    return vars(decision) | {"cards": list(map(str, decision.cards))}
