"""Other libraries' cards. `badugi.interop.pokerkit` has hands for PokerKit, and loads it."""

from ._cards import from_eval7, from_treys

__all__ = ["from_eval7", "from_treys"]
