"""Decisions for tests of prices, by a script of moves."""

from dataclasses import replace

from badugi import parse
from badugi.review.prices import decision_at

from .games import deck_with, new_game

# Three draws of one each, with the big blind to act on the last round after a bet.
LAST_ROUND = "raise call 1 1 check bet call 1 1 check bet call 1 1 check bet"


def game_after(script, *, stacks=(1000, 1000), cards="", **options):
    """A game after moves such as "raise call 1 0". A draw throws the last cards that are held."""
    game = new_game(*stacks, deck=deck_with(cards) if cards else list(range(52)), **options)
    for move in script.split():
        if move.isdigit():
            game.draw(game.cards(game.actor)[4 - int(move) :])
        else:
            game.act(move)
    return game


def view_after(script, cards, seen="", **options):
    """The actor's view after a script, as if they held these cards and had thrown those."""
    game = game_after(script, **options)
    return replace(game.view(game.actor), cards=parse(cards), discards=parse(seen) if seen else ())


def move_of(text):
    """An action, "pat", or the cards to throw."""
    if text == "pat":
        return ()
    return text if text in ("fold", "check", "call", "bet", "raise") else parse(text)


def decision(script, cards, move, seen="", **options):
    return decision_at(view_after(script, cards, seen, **options), move_of(move))
