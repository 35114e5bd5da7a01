"""The type aliases that signatures show, for your own annotations."""

from ._arrays import CudaArray
from .batch import Integers, ManyHands
from .bots.asking import Bot
from .cards import Cards
from .game.betting import Phase
from .game.view import ActionName

__all__ = ["ActionName", "Bot", "Cards", "CudaArray", "Integers", "ManyHands", "Phase"]
