"""How one ranked hand is shown, to a person or as JSON."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..cards import names_of
from ..hands import Hand
from .terminal import cards_text

if TYPE_CHECKING:
    from rich.text import Text


def hand_record(hand: Hand) -> dict[str, Any]:
    """The hand's attributes for JSON, with cards as text."""
    return {
        "cards": names_of(hand.cards),
        "rank": hand.rank,
        "size": hand.size,
        "label": hand.label,
        "playing": names_of(hand.playing),
        "dropped": names_of(hand.dropped),
        "percentile": hand.percentile,
    }


def hand_text(hand: Hand) -> Text:
    """Such as `3s 5h 6c 6d drops 6d and plays 6-5-3`."""
    text = cards_text(hand.cards, dim=hand.dropped)
    if hand.dropped:
        text.append(" drops ").append(cards_text(hand.dropped)).append(" and")
    return text.append(" plays ").append(hand.label, style="bold")
