"""Betting and drawing strategies for two players, with their distance from perfect play."""

# The parts, from the bottom up:
#
#   the game that is solved             rules, deck, arguments
#   its buckets, and the tables         _abstraction, _tree, _tables
#   CFR, and when to stop it            _draw_matrices, _training, _convergence
#   the exploitability, apart from CFR  _best_response
#   strategies, and a walk along a line _profile
#   the last round with real cards      _blockers
#   what is left once cards are seen    _removal, _seen_deck, _dead_cards
#   a book, and solving past its cut    _book, _safe_book, _resolving
#   making the opening book             _cutting, _measuring, _make_book
#   files and pickles                   _describing, _storage, _kinds, _pickling
#   what users and the commands see     node, solution, solving, summary, recommendation
#   the book's values, for prices       book_values, _coarse_hand
#   what a bot reads                    playing

from .node import Choice, Node
from .solution import Solution, load, opening_book
from .solving import solve

__all__ = ["Choice", "Node", "Solution", "load", "opening_book", "solve"]
