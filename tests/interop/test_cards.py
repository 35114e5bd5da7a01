import itertools
import subprocess
import sys

import numpy as np
import pytest

import badugi
from badugi import BadugiError, Card
from badugi.interop import from_eval7, from_treys

NAMES = [rank + suit for suit in "shdc" for rank in "AKQJT98765432"]


@pytest.fixture
def treys():
    return pytest.importorskip("treys").Card.new


@pytest.fixture
def eval7():
    return pytest.importorskip("eval7").Card


def test_every_treys_card_keeps_its_name_and_place(treys):
    cards = from_treys(map(treys, NAMES))
    assert list(map(str, cards)) == NAMES
    assert {type(card) for card in cards} == {Card}
    assert from_treys(np.array([treys("Td")])) == from_treys(treys("Td")) == (Card("Td"),)


def test_every_eval7_card_keeps_its_name_and_place(eval7):
    assert list(map(str, from_eval7(map(eval7, NAMES)))) == NAMES
    assert from_eval7(eval7("Td")) == (Card("Td"),)


def test_phevaluator_ids_are_ours():
    theirs = pytest.importorskip("phevaluator").Card
    assert [str(Card(int(theirs(name)))) for name in NAMES] == NAMES
    assert badugi.rank([int(theirs(name)) for name in ["As", "2h", "3d", "4c"]]) == 1


def test_a_treys_card_given_to_rank_is_refused_with_the_way_out(treys):
    for name in NAMES:
        with pytest.raises(BadugiError, match="from_treys"):
            badugi.rank([treys(name)])
    with pytest.raises(BadugiError, match="from_treys"):
        badugi.rank(treys("As"))
    with pytest.raises(BadugiError, match="from_treys"):
        badugi.rank_many([[treys(name) for name in NAMES[:4]]])


def test_an_eval7_card_given_to_rank_is_refused_with_the_way_out(eval7):
    with pytest.raises(TypeError, match="from_eval7"):
        badugi.rank([eval7("As")])


@pytest.mark.parametrize("number", [0, 51, -1, 268442665 + 1, 268442665 | 0x2000, 1 << 70])
def test_a_number_that_treys_never_makes_is_refused(number):
    with pytest.raises(BadugiError, match="no treys card"):
        from_treys([number])


def test_a_repeated_card_is_refused_even_from_an_endless_iterator(treys, eval7):
    with pytest.raises(BadugiError, match="As is there twice"):
        from_treys(itertools.repeat(treys("As")))
    with pytest.raises(BadugiError, match="As is there twice"):
        from_eval7(itertools.repeat(eval7("As")))


@pytest.mark.parametrize("convert", [from_treys, from_eval7])
@pytest.mark.parametrize("given", [None, "As", b"As", [1.0], [True], ["As"], {73730: 1}])
def test_a_wrong_type_is_a_type_error(convert, given):
    with pytest.raises(TypeError):
        convert(given)


def test_importing_interop_loads_no_other_library():
    code = "import sys, badugi.interop; print({'pokerkit', 'treys', 'eval7'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_an_eval7_deck_gives_its_cards():
    deck = pytest.importorskip("eval7").Deck()
    assert list(map(str, from_eval7(deck))) == list(map(str, deck.cards))


def test_a_phevaluator_card_is_refused_with_the_way_out():
    card = pytest.importorskip("phevaluator").Card("As")
    with pytest.raises(TypeError, match=r"not phevaluator's Card. Give int\(\)"):
        badugi.rank([card])
    assert Card(int(card)) == Card("As")
