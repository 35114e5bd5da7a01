"""The words of `play --hints`."""

import re

import pytest

from badugi.cli.play._hints import Hints
from support.decisions import move_of, view_after


def said(hints, script, cards, move, **options):
    return hints.after(view_after(script, cards, **options), move_of(move)).plain


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("Kd", r"You: throw K.\.\n  Best\.$"),
        ("pat", r"stand pat.\n  Mistake. Better: throw K., by \d.\d\d ± 0.\d\d big blinds.$"),
    ],
)
def test_a_hint_names_the_better_move_and_its_gain(move, words):
    assert re.search(words, said(Hints(), "raise call", "As 2h 3d Kd", move))


def test_at_other_stakes_a_draw_is_priced_against_stated_ranges_and_a_bet_is_not():
    hints = Hints()
    assert "No verdict.\n  The solver covers only" in said(hints, "", "As 2h 3d 4c", "fold", ante=1)
    assert hints.score().plain.startswith("No score")
    words = said(hints, "raise call 0", "As 2h 3d 4c", "4c", ante=1)
    assert re.search(r'stand pat, by .*% of the pot.*showdown odds.*"badugi"', words, re.S)
    assert hints.score().plain.startswith("Score: 0%. 1 mistake in 1 priced move, which cost")
