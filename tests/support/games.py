"""Games for tests: scripted, and random."""

import random

from badugi import parse
from badugi.game import FairDeck, Game, commit


def deck_with(*cards):
    """A deck with these cards on top."""
    top = list(parse(" ".join(cards)))
    return top + [card for card in range(52) if card not in top]


def new_game(*stacks, **options):
    return Game(stacks, **{"blinds": (5, 10), "small_bet": 10, **options})


def play(game, script):
    """Play moves such as "call check pat pat bet"."""
    for move in script.split():
        game.draw() if move == "pat" else game.act(move)
    return game


def check_down(game):
    while game.phase != "over":
        play(game, "pat" if game.phase == "drawing" else game.legal_actions()[1])
    return game


def seeded_deck(rng, seats, context="a test"):
    seeds = [rng.randbytes(32) for _ in range(seats + 1)]
    return FairDeck(context, [commit(context, *party) for party in enumerate(seeds)], seeds)


def random_table(rng, deep=False):
    """The arguments of a Game. Unless `deep`, about half of the stacks are short."""
    seats = rng.randint(2, 8)
    bet = rng.choice([2, 5, 10])
    return {
        "stacks": [
            rng.randint(1, 5 * bet) if not deep and rng.random() < 0.55 else 50 * bet
            for _ in range(seats)
        ],
        "blinds": (bet // 2, bet),
        "small_bet": bet,
        "big_bet": 2 * bet,
        "ante": rng.choice([0, 0, 1, 3]),
        "cap": 4 if deep else rng.choice([1, 2, 4, 4, 4, 6]),
        "deck": seeded_deck(rng, seats),
    }


def random_moves(game, rng):
    """Yield (seat, action or discards) before each move is made. Some hands reshuffle."""
    folds, fewest = rng.choice([0, 0.05, 0.3]), rng.choice([0, 0, 3])
    while game.phase != "over":
        seat = game.actor
        if game.phase == "drawing":
            discards = rng.sample(game.cards(seat), rng.randint(fewest, 4))
            yield seat, discards
            game.draw(discards)
        else:
            action = "fold" if rng.random() < folds else rng.choice(game.legal_actions()[1:])
            yield seat, action
            game.act(action)


def random_game(seed, deep=False, **options):
    """A finished hand."""
    rng = random.Random(seed)
    game = Game(**random_table(rng, deep) | options)
    for _ in random_moves(game, rng):
        pass
    return game
