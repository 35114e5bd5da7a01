"""Bots, and matches between them. A bot is a function from a batch of turns to actions."""

from ._simple import caller, uniform
from ._solved import solved
from .duplicate import match
from .results import Habits, MatchResult
from .seating import observe, play

__all__ = ["Habits", "MatchResult", "caller", "match", "observe", "play", "solved", "uniform"]
