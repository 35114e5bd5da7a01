from support.games import check_down, deck_with, new_game, play

TIES = ("9c 7d 5h 3s", "9d 7h 5s 3c", "9h 7s 5c 3d")


def test_a_pot_of_50_split_three_ways_gives_17_17_and_16():
    deck = deck_with("Kc Kd Kh Ks", *TIES[:2], "Qc Qd Qh Qs", TIES[2])
    game = check_down(new_game(*[100] * 5, deck=deck))
    assert game.payoffs == (-10, 7, 7, -10, 6)


def test_the_best_hand_wins_only_what_it_paid_for():
    deck = deck_with("As 2h 3d 4c", "5s 6h 7d 8c", "9s Th Jd Qc", "Kc Kd Kh Ks")
    game = play(new_game(8, 25, 100, 100, deck=deck), "raise raise call call raise call")
    assert check_down(game).payoffs == (24, 26, -10, -40)


def test_each_side_pot_has_its_own_odd_chip():
    deck = deck_with(*TIES[:2], "Kc Kd Kh Ks", "Qc Qd Qh Qs", "Jc Jd Jh Js")
    game = check_down(new_game(100, 100, 1, 100, 100, blinds=(1, 2), small_bet=2, deck=deck))
    assert game.payoffs == (3, 2, -1, -2, -2)  # pots of 5 and 4
    game = check_down(new_game(100, 100, 1, 2, 100, blinds=(1, 3), small_bet=3, deck=deck))
    assert game.payoffs == (4, 2, -1, -2, -3)  # pots of 5, 4 and 3


def test_the_chips_of_a_folded_player_make_no_side_pot():
    deck = deck_with("Kc Kd Kh Ks", *TIES[:2], "Qc Qd Qh Qs")
    game = new_game(*[100] * 4, blinds=(1, 2), small_bet=2, deck=deck)
    assert check_down(play(game, "call call fold")).payoffs == (-1, 2, 1, -2)


def test_an_uncalled_bet_goes_back():
    game = play(new_game(100, 100, 100), "raise fold fold")
    assert (game.payoffs, game.showdown, game.actor) == ((-5, -10, 15), {}, None)


def test_a_player_who_cannot_pay_the_whole_ante_wins_only_that_much_from_each():
    game = new_game(100, 100, 2, ante=3, deck=deck_with(*TIES[:2], "As 2h 4c 6d"))
    assert check_down(game).payoffs == (-2, -2, 4)


def test_the_showdown_has_the_hands_of_all_who_did_not_fold():
    game = new_game(100, 100, 100, deck=deck_with(*TIES[:2], "As 2h 4c 6d"))
    assert game.showdown is game.payoffs is None
    shown = check_down(play(game, "call fold")).showdown
    assert {seat: hand.label for seat, hand in shown.items()} == {1: "9-7-5-3", 2: "6-4-2-A"}
