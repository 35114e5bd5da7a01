"""Bots, and matches between them. A bot is a function from a batch of turns to actions."""

from ._simple import caller, uniform

__all__ = ["caller", "uniform"]
