"""A review in words, which the terminal and the `--html` file share."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from ..errors import count_of
from .reading import LEFT_OUT
from .results import PricedDecision, Review, Total

HEADINGS = {
    "solver": "Costliest decisions, against the solver's best move",
    "showdown odds": "Costliest draws, by showdown odds",
}
_BETS = ("before the draws", "after the first draw", "after the second draw", "last round")
_DRAWS = ("", "first draw", "second draw", "third draw")


class Statistic(NamedTuple):
    name: str
    value: str
    meaning: str


def amount(chips: Decimal | int) -> str:
    """Such as `1,500` or `3.50`. Zeros past the cents are left off."""
    exact = Decimal(chips)
    if exact.is_infinite():
        return "\N{INFINITY}"
    whole, point, decimals = f"{exact:,f}".partition(".")
    return whole + point + (decimals and decimals.rstrip("0").ljust(2, "0"))


def signed(chips: Decimal) -> str:
    return f"+{amount(chips)}" if chips > 0 else amount(chips)


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"


def win_rate(total: Total) -> str:
    return f"{total.bb_per_100:+z,.1f}" if total.bb_per_100 else "0.0"


def note_on_win_rate(total: Total) -> str:
    """Why a table of positions shows a gain beside a losing rate. Empty if it shows none."""
    parts = total, *total.positions.values()
    if all(float(part.net) * part.bb_per_100 >= 0 for part in parts):
        return ""
    return "The blinds changed, so bb/100 and the net can have opposite signs."


def statistics(total: Total) -> list[Statistic]:
    aggression = "-" if total.aggression is None else f"{total.aggression:.1f}"
    showdowns = f"{total.showdowns:,}"
    return [
        Statistic("VPIP", percent(total.vpip), "hands played"),
        Statistic("PFR", percent(total.pfr), "raised before the draws"),
        Statistic("3-bet", percent(total.three_bet), "reraised a raise"),
        Statistic("AF", aggression, "bets and raises per call, after a draw"),
        Statistic("WTSD", percent(total.went_to_showdown), "went to showdown, having drawn"),
        Statistic("W$SD", percent(total.won_at_showdown), f"won at showdown ({showdowns} in all)"),
    ]


def stage(decision: PricedDecision) -> str:
    is_draw = decision.played not in ("fold", "check", "call", "bet", "raise")
    return (_DRAWS if is_draw else _BETS)[decision.round]


def short_cost(by: str, loss: float) -> str:
    return f"{loss:.2f} bb" if by == "solver" else f"{loss:.0%} of pot"


def cost(decision: PricedDecision) -> str:
    if decision.by == "solver":
        return f"{decision.loss:.2f} \N{PLUS-MINUS SIGN} {decision.error:.2f} big blinds"
    return f"{decision.loss:.1%} \N{PLUS-MINUS SIGN} {decision.error:.1%} of the pot"


def caveats(decision: PricedDecision) -> list[str]:
    """What a price assumes, and what it leaves out."""
    if decision.by == "solver":
        return list(decision.notes)
    _why_not_the_solver, *notes = decision.notes
    ranges = "; ".join(f'{name} holds "{text}"' for name, text in decision.against)
    return [f"Assumed, with no more betting: {ranges}.", *notes]


def small_print(review: Review) -> Iterator[str]:
    if left_out := [
        f"{count_of(count, 'hand')} {LEFT_OUT[cause]}"
        for cause, count in review.left_out.items()
        if count
    ]:
        verify_says = review.left_out["faults"] or review.left_out["unread"]
        advice = ' "badugi verify" names the faults.' if verify_says else ""
        yield f"Left out: {', '.join(left_out)}.{advice}"
    if noted := sum(bool(hand.notes) for hand in review.hands):
        yield f'{count_of(noted, "hand")} counted with a note. "badugi verify" shows the notes.'
    if review.decisions:
        mistakes = sum(decision.mistake for decision in review.decisions)
        yield (
            f"{count_of(len(review.decisions), 'decision')} priced, with "
            f"{count_of(mistakes, 'mistake')}. A loss within its error is no mistake."
        )
    for reason, count in review.unpriced.items():
        yield f"{count_of(count, 'decision')} not priced. {reason}"
    if any(decision.by == "showdown odds" for decision in review.decisions):
        yield (
            "Showdown odds take the opponents' ranges from their draws, and assume no more "
            "betting. They give a snow, or any other bluff, no credit."
        )
