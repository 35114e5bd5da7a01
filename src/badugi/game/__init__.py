"""Fixed-limit Badugi for two to eight seats, with a deal that anyone can check afterwards."""

from ._tables import Tables
from .fairness import FairDeck, commit
from .hand import Game, IllegalAction

__all__ = ["FairDeck", "Game", "IllegalAction", "Tables", "commit"]
