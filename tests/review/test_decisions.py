"""A decision is the same from a history as from the game, and says when its cards are hidden."""

import io
import random
from dataclasses import replace

import pytest

from badugi import histories, parse
from badugi.game import Game
from badugi.review.prices import decision_at, decisions_of, price
from support.decisions import game_after
from support.games import check_down, random_moves, random_table


def record_of(game):
    return next(histories.read(io.StringIO(histories.dumps(game))))


@pytest.mark.parametrize("seed", range(40))
def test_a_history_gives_the_decisions_that_the_views_gave(seed):
    rng = random.Random(seed)
    table = random_table(rng)
    game = Game(**table)
    live = [decision_at(game.view(seat), move) for seat, move in random_moves(game, rng)]
    record = record_of(game)
    read = [made for seat in range(len(record.names)) for made in decisions_of(record, seat)]
    read.sort(key=lambda made: made.place)
    assert [replace(made, stakes=None) for made in read] == [
        replace(made, stakes=None) for made in live
    ]
    assert all(made.starting_stacks == tuple(table["stacks"]) for made in live)


def test_cards_that_show_only_at_the_end_are_known_back_to_the_last_hidden_draw():
    game = check_down(game_after("raise call 1 1", cards="As 2h 3d Kd 5s 6s 7s 8s 4c"))
    hidden = replace(record_of(game), dealt=((), ()), draws=((((), ()),) * 3,) * 2)
    call, draw, *later = decisions_of(hidden, 0)
    assert (call.cards, draw.cards, str(draw.played)) == ((), (), "draw 1")
    assert {made.cards for made in later} == {parse("As 2h 3d 4c")}
    assert [price(made).notes for made in (call, draw)] == [("hidden_cards",)] * 2
    assert (price(later[0]).by, price(later[0]).notes) == ("solver", ("hidden_discards",))


def test_every_turn_of_the_hero_in_real_hands_has_its_cards(shared):
    paths = sorted((shared / "histories").glob("pokerstars-*.txt"))
    records = [record for path in paths for record in histories.read(path)]
    made = [
        d
        for record in records
        if record.hero is not None
        for d in decisions_of(record, record.hero)
    ]
    assert len(made) > 200
    assert all(
        len(each.cards) == 4 and set(each.played.discard) <= set(each.cards) for each in made
    )
