"""A player's results and mistakes, from hand histories."""

from .results import HandResult, PricedDecision, Review, Total
from .reviewing import review

__all__ = ["HandResult", "PricedDecision", "Review", "Total", "review"]
