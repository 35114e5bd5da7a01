import pytest

from badugi.histories.known_cards import KnownCards, Written, read_cards
from badugi.histories.report import Fault


def draw_a_folded_card(as_number):
    """East is dealt the ace that North folded, as the card of this number in the hand."""
    cards = KnownCards(["North", "East", "the others"])
    cards.deal(0, read_cards("As 2s 3s 4s"), 1)
    cards.fold(0)
    cards.deal(2, Written([], as_number - 5), 2)
    cards.deal(1, read_cards("As"), 3)
    return cards.held(1)


def test_a_folded_card_comes_back_only_once_a_dealer_who_burns_four_has_run_out():
    assert draw_a_folded_card(49) == [51]
    with pytest.raises(Fault, match="East has As, which was dealt to North"):
        draw_a_folded_card(48)
