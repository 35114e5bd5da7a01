from itertools import permutations

import numpy as np
import pytest

import badugi
from badugi import BadugiError
from support.hands import HANDS, masks_of, table

pytestmark = pytest.mark.usefixtures("each_kernel")
both_rankings = pytest.mark.parametrize("ace_high", [False, True])

MASKS = masks_of(HANDS)
SOME = np.random.default_rng(1).integers(0, len(HANDS), 600)


def shifted(array, offset):
    """A copy that starts `offset` bytes into its memory, and ends where that does."""
    copy = np.empty(array.nbytes + offset, np.uint8)[offset:].view(array.dtype)
    copy[:] = array.ravel()
    return copy.reshape(array.shape)


@both_rankings
def test_all_ordered_hands_rank_as_the_table(ace_high):
    for order in permutations(range(4)):
        ordered = np.ascontiguousarray(HANDS[:, order])
        assert np.array_equal(badugi.rank_many(ordered, ace_high=ace_high), table(ace_high))


def test_all_ordered_hands_have_their_index():
    for order in permutations(range(4)):
        indices = badugi.index_many(np.ascontiguousarray(HANDS[:, order]))
        assert np.array_equal(indices, np.arange(len(HANDS)))


@both_rankings
def test_all_masks_rank_as_the_table(ace_high):
    assert np.array_equal(badugi.rank_masks(MASKS, ace_high=ace_high), table(ace_high))


@pytest.mark.parametrize("offset", [0, 1, 2, 3, 8, 31])
def test_every_length_and_alignment_writes_just_its_rows(offset):
    for length in [*range(100), *range(250, 262), *range(508, 516)]:
        rows = SOME[:length]
        for rank, given in [(badugi.rank_many, HANDS[rows]), (badugi.rank_masks, MASKS[rows])]:
            guarded = shifted(np.full(length + 2, -7, np.int16), offset)
            rank(shifted(given, offset), out=guarded[1:-1])
            assert guarded.tolist() == [-7, *table()[rows], -7]


@both_rankings
def test_a_bad_id_is_found_at_each_place_in_a_block(ace_high):
    for row in range(130):
        for place, value in enumerate([52, 127 + row % 3, 255, 52 + row % 204]):
            cards = HANDS[SOME]
            cards[row, place] = cards[-1, 0] = value
            with pytest.raises(BadugiError, match=f"^row {row}: {value} is no card"):
                badugi.rank_many(cards, ace_high=ace_high)


@pytest.mark.parametrize("work", [badugi.rank_many, badugi.index_many])
def test_a_repeated_card_is_found_at_each_place_in_a_block(work):
    for row in range(130):
        for source, target in permutations(range(4), 2):
            cards = HANDS[SOME]
            cards[row, target] = cards[row, source]
            name = badugi.Card(cards[row, source])
            with pytest.raises(BadugiError, match=f"^row {row}: .*{name} is there twice"):
                work(cards)


@both_rankings
def test_a_bad_mask_is_found_at_each_place_in_a_block(ace_high):
    for row in range(70):
        strays = [(low | 1 << bit, f"bit {bit}") for bit in range(52, 64) for low in (7, 15)]
        for mask, cause in [(0, "no cards"), (255, "8 cards"), (2**64 - 1, "bit 63"), *strays]:
            masks = MASKS[SOME]
            masks[row] = mask
            with pytest.raises(BadugiError, match=f"^row {row}: .*{cause}"):
                badugi.rank_masks(masks, ace_high=ace_high)


@both_rankings
def test_masks_of_other_sizes_may_stand_among_those_of_four(ace_high):
    random = np.random.default_rng(2)
    for row in range(130):
        hand = random.choice(52, [1, 2, 3, 5, 6, 7][row % 6], replace=False).tolist()
        masks, expected = MASKS[SOME], table(ace_high)[SOME]
        masks[row] = badugi.to_mask(hand)
        expected[row] = badugi.reference.rank(hand, ace_high=ace_high)
        assert np.array_equal(badugi.rank_masks(masks, ace_high=ace_high), expected)
