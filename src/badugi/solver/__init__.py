"""Betting and drawing strategies for two players, with their distance from perfect play."""

from ._node import Choice, Node
from ._solution import Solution, load, opening_book
from ._solving import solve

__all__ = ["Choice", "Node", "Solution", "load", "opening_book", "solve"]
