import random

from badugi import parse
from badugi.game import Game
from support.games import deck_with, new_game, play, random_moves, random_table


def test_each_seat_gets_four_cards_from_the_top_and_none_is_burned():
    game = play(new_game(100, 100, deck=range(52)), "call check")
    assert (game.cards(0), game.cards(1)) == ((0, 1, 2, 3), (4, 5, 6, 7))
    game.draw([1, 2])
    game.draw([7])
    assert (game.cards(0), game.cards(1)) == ((0, 3, 8, 9), (4, 5, 6, 10))


def test_a_folded_hand_is_gone():
    game = play(new_game(100, 100, 100, deck=deck_with("As 2h 3d 4c")), "call fold")
    assert game.cards(0) == game.view(0).cards == ()
    assert game.cards(1) == parse("2c 2d 2s 3c")


def everyone_draws_four(game):
    """Yield each seat with its cards, before it throws them all."""
    while game.phase != "over":
        if game.phase == "drawing":
            yield game.actor, game.cards(game.actor)
            game.draw(game.cards(game.actor))
        else:
            game.act(game.legal_actions()[1])
    yield from ((seat, hand.cards) for seat, hand in game.showdown.items())


def test_eight_players_who_draw_four_three_times_never_get_a_card_back():
    rng = random.Random(4)
    for _ in range(100):
        seen = [set() for _ in range(8)]
        game = new_game(*[100] * 8, deck=rng.sample(range(52), 52))
        for seat, cards in everyone_draws_four(game):
            seen[seat].update(cards)
        assert [len(cards) for cards in seen] == [16] * 8


def test_a_given_deck_reshuffles_the_same_way_each_time():
    first, second = (list(everyone_draws_four(new_game(*[100] * 8, deck=range(52)))) for _ in "12")
    assert first == second


def test_no_card_is_ever_in_two_places_or_back_with_its_owner():
    rng = random.Random(5)
    reshuffled = 0
    for _ in range(300):
        game = Game(**random_table(rng))
        dealer, seats = game._dealer, range(len(game.stacks))
        thrown = [set() for _ in seats]
        for seat, move in random_moves(game, rng):
            held = [card for other in seats for card in game.cards(other)]
            assert sorted(held + dealer.stub + dealer.muck) == list(range(52))
            assert not any(thrown[other].intersection(game.cards(other)) for other in seats)
            thrown[seat].update(move if game.phase == "drawing" else ())
        reshuffled += dealer.shuffles > 1
    assert reshuffled > 50
