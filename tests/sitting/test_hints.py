import pytest

from badugi._sitting.hints import Score, hint, verdict
from badugi.review.prices import Price
from support.decisions import decision, game_after


def test_a_hint_knows_nothing_of_the_other_players_cards_or_of_the_deck():
    games = [
        game_after("raise call", cards=f"As 2h 3d Kd {others}")
        for others in ("4c 5c 6c 7c 8c", "Ks Kh Qs Qh Js")
    ]
    first, second = (hint(game.view(0), ()) for game in games)
    assert first == second
    assert first.mistake


def test_a_score_counts_only_priced_moves_and_only_mistakes_cost():
    made = decision("raise call", "As 2h 3d Kd", "pat")  # in a pot of 4 big blinds
    prices = [
        Price(made),
        Price(made, "solver", loss=0.0, error=0.1),
        Price(made, "solver", loss=0.1, error=0.1),
        Price(made, "solver", loss=1.5, error=0.1),
        Price(made, "showdown odds", loss=0.25, error=0.02),
    ]
    assert list(map(verdict, prices)) == ["unpriced", "best", "close", "mistake", "mistake"]
    score = Score()
    assert score.percent is None
    for price in prices:
        score.add(price)
    assert (score.priced, score.mistakes, score.percent) == (4, 2, 50)
    assert score.lost == pytest.approx(2.5)
