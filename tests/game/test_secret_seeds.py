"""A seed that can be foreseen, or that gives another away, gives the deck away."""

import tomllib

from badugi import histories
from support.games import new_game, play


def test_every_seed_of_the_default_deck_is_fresh():
    hands = [tomllib.loads(histories.dumps(play(new_game(90, 90), "fold"))) for _ in range(2)]
    assert len({seed for hand in hands for seed in hand["_deal_seeds"]}) == 6


def test_the_dealer_at_a_terminal_has_a_fresh_seed_for_each_hand(cli, tmp_path):
    no_words_and_a_fold = "\n\n\nf\n"
    for _ in range(2):
        cli("play", "--hands", 1, stdin=no_words_and_a_fold)
    hands = tomllib.loads((tmp_path / "badugi-hands.phhs").read_text("utf-8"))
    assert len({hand["_deal_seeds"][0] for hand in hands.values()}) == 2
