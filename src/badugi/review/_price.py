"""A price: what a decision cost, how sure that is, and what it leaves out."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from ._decisions import Decision, Move, chips_paid

NOTES = {
    # Why the solver gives no price.
    "not_heads_up": "The solver covers only hands dealt to two players.",
    "other_stakes": "The solver covers only its own blinds, bets and cap.",
    "all_in": "The solver does not cover a player who may run out of chips.",
    "other_rules": "The betting did not follow the solver's rules.",
    "other_keep": "The solver never keeps a card that does not play.",
    # Why nothing does.
    "hidden_cards": "The history does not show the cards.",
    "no_odds": "The assumed ranges cannot all be dealt, so there are no showdown odds.",
    # What a price leaves out.
    "hidden_discards": "Some earlier discards are not known, and are not allowed for.",
    "cap_assumed": "The history gives no cap, so four bets are assumed.",
    "short_stacks": "The stacks could not cover every raise, so the price is rough.",
    "unplayed_line": "The solver almost never plays this line, so the price is rough.",
    "untried_draw": "The solver did not try a draw of so many, so the price is rough.",
    "snow": "Standing pat with no badugi may be a bluff, to which these odds give no credit.",
}


@dataclass(frozen=True, slots=True)
class Price:
    """What a decision cost, beside the best move that the player had.

    Attributes
    ----------
    decision : Decision
        The turn, and the move that was made.
    by : {"solver", "showdown odds", None}
        What gave the price. With None there is no verdict, and `notes` says why.
    best : Move or None
        The move of most value, or the one played if nothing was better. If that move's gain is
        within its error and another's is not, it is that other.
    loss : float
        How much more that move was worth: in big blinds by the solver, and as a share of the pot
        by showdown odds.
    error : float
        How far `loss` may be out, in the same unit.
    against : tuple of (int, str)
        For showdown odds, each opponent's seat and the range that they are assumed to hold.
    notes : tuple of str
        Short names, such as ``"all_in"``, for why the solver gave no price or why it is rough.
    """

    decision: Decision
    by: Literal["solver", "showdown odds"] | None = None
    best: Move | None = None
    loss: float = 0.0
    error: float = 0.0
    against: tuple[tuple[int, str], ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def mistake(self) -> bool:
        """Whether the loss is more than the error."""
        return self.loss > self.error

    @property
    def big_blinds(self) -> float:
        """The loss in big blinds. By showdown odds, that is its share of the pot so far."""
        if self.by != "showdown odds":
            return self.loss
        decision = self.decision
        paid = chips_paid(decision.actions, len(decision.starting_stacks), decision.round)
        pot = sum(min(chips, paid[decision.seat]) for chips in paid)  # less others' side pots
        unit = decision.stakes.big_blind or decision.stakes.small_bet
        return self.loss * float(pot) / float(unit)
