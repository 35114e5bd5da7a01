"""Showdown odds over the draws: nobody bets or folds."""

from .advice import advise
from .odds import draw_odds, equity
from .policies import Policy
from .ranges import Range

__all__ = ["Policy", "Range", "advise", "draw_odds", "equity"]
