from badugi._sitting.sitting import Sitting
from badugi.game.arguments import Stakes
from support.games import check_down, deck_with, play


def seated(**stacks):
    sitting = Sitting(Stakes(5, 10, 10, 20, 0, 4))
    for name, chips in stacks.items():
        sitting.sit(name, chips)
    return sitting


def all_fold(sitting, absent=""):
    """Play a hand that the big blind wins unopposed, and return its seats."""
    names = sitting.line_up(absent)
    game = sitting.start(names, sitting.next_deal().deck_from_words([""] * len(names)))
    sitting.finish(names, play(game, "fold " * (len(names) - 1)))
    return "".join(names)


def test_the_button_moves_and_stacks_carry_over():
    sitting = seated(a=100, b=100, c=100)
    all_fold(sitting)
    assert list(sitting.stacks.items()) == [("b", 105), ("c", 100), ("a", 95)]
    assert sitting.next_deal().context.endswith("hand 2")


def test_heads_up_the_blinds_change_places():
    sitting = seated(a=100, b=100)
    assert [all_fold(sitting) for _ in range(3)] == ["ab", "ba", "ab"]
    assert sitting.stacks == {"a": 105, "b": 95}


def test_going_heads_up_nobody_pays_the_big_blind_twice_running():
    sitting = seated(a=100, b=100, c=10)
    sitting.finish("abc", check_down(sitting.start(list("abc"), deck_with("As 2h 3d 4c"))))
    assert sitting.stacks == {"a": 120, "b": 90, "c": 0}
    assert [all_fold(sitting) for _ in range(2)] == ["ab", "ba"]


def test_the_button_passes_over_an_absent_player_who_keeps_their_place():
    sitting = seated(a=100, b=100, c=100, d=100)
    hands = [all_fold(sitting, absent) for absent in ("", "b", "b", "")]
    assert hands == ["abcd", "cda", "dac", "abcd"]


def test_the_dealer_is_bound_before_the_words_and_each_word_changes_the_deck():
    sitting = seated(a=100, b=100)
    deal = sitting.next_deal()
    words = (["", ""], ["x", ""], ["", "x"], ["", ""])
    games = [sitting.start(["a", "b"], deal.deck_from_words(each)) for each in words]
    assert {game.commitments[0] for game in games} == {deal.commitment}
    assert len({game.cards(0) + game.cards(1) for game in games}) == 3
