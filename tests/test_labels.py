import numpy as np
import pytest

import badugi
from badugi import BadugiError, label, label_many


@pytest.mark.parametrize("ace_high", [False, True])
def test_each_rank_has_the_label_of_the_cards_that_play(ace_high):
    hands = badugi.all_hands()
    ranks, first = np.unique(badugi.rank_many(hands, ace_high=ace_high), return_index=True)
    order = "AKQJT98765432" if ace_high else "KQJT98765432A"
    playing = [badugi.evaluate(hand, ace_high=ace_high).playing for hand in hands[first]]
    expected = ["-".join(sorted((str(c)[0] for c in cards), key=order.index)) for cards in playing]
    assert [label(rank, ace_high=ace_high) for rank in ranks] == expected
    assert label_many(ranks, ace_high=ace_high).tolist() == expected


def test_labels_keep_the_shape():
    assert label_many(np.array([[72, 1092]], ">u8").T).tolist() == [["9-4-2-A"], ["K"]]
    assert label_many(72).tolist() == "9-4-2-A"
    assert label_many([]).shape == (0,)


@pytest.mark.parametrize("rank", [0, -1, 1093, 2**16 + 1, 2**64 + 1])
def test_a_number_that_is_no_rank_is_refused(rank):
    with pytest.raises(BadugiError, match=f"from 1 to 1,092, not {rank}"):
        label(rank)
    with pytest.raises(BadugiError, match=rf"^row \(1, 0\): .*not {rank}"):
        label_many([[1], [rank]])


@pytest.mark.parametrize("rank", [1.0, True, "72", None, badugi.Card("As")])
def test_a_wrong_type_is_refused(rank):
    for work in (label, label_many):
        with pytest.raises(TypeError):
            work(rank)
