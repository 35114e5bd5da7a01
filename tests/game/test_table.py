from badugi.game.arguments import Stakes
from badugi.game.table import Table
from support.games import check_down, deck_with, play

STAKES = Stakes(5, 10, 10, 20, 0, 4)


def test_the_button_moves_and_stacks_carry_over():
    table = Table(["a", "b", "c"], [100, 100, 100], STAKES)
    table.finish(play(table.start(table.next_deal().deck(["", "", ""])), "fold fold"))
    assert list(table.stacks.items()) == [("b", 105), ("c", 100), ("a", 95)]
    assert table.next_deal().context.endswith("hand 2")


def test_heads_up_the_blinds_change_places():
    table = Table(["a", "b"], [100, 100], STAKES)
    table.finish(play(table.start(table.next_deal().deck(["", ""])), "fold"))
    assert list(table.stacks.items()) == [("b", 95), ("a", 105)]


def test_going_heads_up_nobody_pays_the_big_blind_twice_running():
    table = Table(["a", "b", "c"], [100, 100, 10], STAKES)
    table.finish(check_down(table.start(deck_with("As 2h 3d 4c"))))
    assert list(table.stacks.items()) == [("a", 120), ("b", 90)]


def test_the_dealer_is_bound_before_the_words_and_each_word_changes_the_deck():
    table = Table(["a", "b"], [100, 100], STAKES)
    deal = table.next_deal()
    games = [table.start(deal.deck(words)) for words in (["", ""], ["x", ""], ["", "x"], ["", ""])]
    assert {game.commitments[0] for game in games} == {deal.commitment}
    assert len({game.cards(0) + game.cards(1) for game in games}) == 3
