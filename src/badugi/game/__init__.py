"""Fixed-limit Badugi for two to eight seats, with a deal that anyone can check afterwards."""

from .arguments import Stakes
from .fairness import FairDeck, commit
from .hand import Game, IllegalAction
from .tables import Tables
from .view import Action, View

__all__ = ["Action", "FairDeck", "Game", "IllegalAction", "Stakes", "Tables", "View", "commit"]
