"""Every kernel on every way that NumPy can hold hands, against the table."""

from itertools import combinations, permutations, product

import numpy as np
import pytest

import badugi
from badugi import BadugiError, index_many, rank_many, rank_masks, winners_many
from support.hands import masks_of, random_hands, table_indices, table_ranks

pytestmark = pytest.mark.usefixtures("each_kernel")

ROWS = 4200  # past two of the reader's longest blocks
LENGTHS = [0, 1, 2, 63, 64, 65, 127, 128, 129, 511, 512, 513, 2047, 2048, 2049, 4096, ROWS]
DTYPES = ["u1", "i1", "<i2", ">u2", "<u4", ">i4", "<i8", "<u8", ">i8"]


def within(cards, *index):
    """The same values as a slice of an array that is full of bad ids elsewhere."""
    spans = zip(cards.shape, index, strict=True)
    shape = [length * abs(span.step or 1) + (span.start or 0) for length, span in spans]
    view = np.full(shape, 99, cards.dtype)[index]
    view[...] = cards
    return view


def unaligned(cards):
    view = np.empty(cards.nbytes + 1, np.uint8)[1:].view(cards.dtype).reshape(cards.shape)
    view[...] = cards
    return view


LAYOUTS = {
    "rows": np.copy,
    "unaligned": unaligned,
    "columns": np.asfortranarray,
    "wider rows": lambda cards: within(cards, np.s_[:], np.s_[3:]),
    "backwards": lambda cards: within(cards, np.s_[::-2], np.s_[:]),
    "every other card": lambda cards: within(cards, np.s_[1:], np.s_[::-2]),
    "spaced columns": lambda cards: within(cards.T, np.s_[:], np.s_[1::3]).T,
}
each_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)


@each_layout
def test_every_dtype_size_and_length_ranks_as_the_table(layout):
    for held, ace_high in product(range(1, 8), [False, True]):
        cards = random_hands(ROWS, held)
        expected = table_ranks(cards, ace_high)
        for dtype, rows in product(DTYPES, LENGTHS):
            ranks = rank_many(layout(cards[:rows].astype(dtype)), ace_high=ace_high)
            assert np.array_equal(ranks, expected[:rows]), (held, dtype, rows)
        for dtype, rows in product(["<u8", "<i8", ">u8"], LENGTHS):
            masks = layout(masks_of(cards[:rows]).astype(dtype)[:, None])
            assert np.array_equal(rank_masks(masks, ace_high=ace_high)[:, 0], expected[:rows])


@each_layout
def test_indices_and_suit_classes_do_not_depend_on_the_layout(layout):
    cards = random_hands(ROWS, 4)
    classes = [badugi.suit_class(hand) for hand in cards.tolist()]
    for dtype, rows in product(DTYPES, LENGTHS):
        given = layout(cards[:rows].astype(dtype))
        assert np.array_equal(index_many(given), table_indices(cards[:rows]))
        assert badugi.suit_class_many(given).tolist() == classes[:rows]


@pytest.mark.parametrize("ace_high", [False, True])
def test_every_ordered_hand_in_columns_and_every_small_hand_ranks_as_the_table(ace_high):
    for held in (1, 2, 3, 4):
        cards = np.array(list(combinations(range(52), held))) if held < 4 else badugi.all_hands()
        expected = table_ranks(cards, ace_high)
        assert np.array_equal(rank_masks(masks_of(cards), ace_high=ace_high), expected)
        for order in permutations(range(held)):
            columns = cards.T[list(order)].astype(np.uint8, order="C").T
            assert np.array_equal(rank_many(columns, ace_high=ace_high), expected)


@each_layout
@pytest.mark.parametrize("held", [1, 3, 4, 5, 7])
def test_a_bad_value_is_found_at_each_place(layout, held):
    rows = iter([0, 1, 31, 63, 64, 100, 2047, 2048, 4095, 4096, ROWS - 1] * 100)
    for dtype in ("i1", "i2", ">i4", "i8"):
        cards = layout(random_hands(ROWS, held).astype(dtype))
        for place, value in product(range(held), [52, -1, 307, 2**32, None]):
            if (held == 1) if value is None else (value > np.iinfo(dtype).max):
                continue
            row = next(rows)
            before = cards[row, place]
            cards[row, place] = cards[row, place - 1] if value is None else value
            cause = ".* is there twice" if value is None else f"{value} is no card"
            for work in (rank_many, index_many)[: 1 + (held == 4)]:
                with pytest.raises(BadugiError, match=f"^row {row}: {cause}"):
                    work(cards)
            cards[row, place] = before


def test_any_two_cards_of_a_larger_hand_may_be_the_same():
    for held in range(2, 8):
        for source, target in permutations(range(held), 2):
            cards = random_hands(70, held)
            cards[66, target] = cards[66, source]
            with pytest.raises(BadugiError, match=r"^row 66: .* is there twice"):
                rank_many(cards)


def test_axes_in_any_order_and_any_out():
    cards = random_hands(ROWS, 4).reshape(2, 3, 700, 4)
    expected = table_ranks(cards)
    for order, step in product(permutations(range(3)), [1, 2]):
        given, ranks = cards.transpose(*order, 3)[::step], expected.transpose(order)[::step]
        assert np.array_equal(rank_many(given), ranks)
        out = within(np.zeros_like(ranks), np.s_[::-1], np.s_[1:], np.s_[::2])
        assert np.array_equal(rank_many(given, out=out), ranks)
        assert np.count_nonzero(out.base != 99) == np.count_nonzero(ranks != 99)


@pytest.mark.parametrize(
    ("players", "held"), [(1, 4), (2, 4), (3, 1), (6, 4), (13, 4), (7, 7), (52, 1)]
)
def test_winners_many_agrees_with_winners(players, held):
    deals = random_hands(2100, players * held).reshape(-1, players, held)
    for ace_high in (False, True):
        ranks = table_ranks(deals, ace_high)
        expected = ranks == ranks.min(axis=1, keepdims=True)
        for deal, wins in zip(deals[:30].tolist(), expected, strict=False):
            assert badugi.winners(deal, ace_high=ace_high) == np.flatnonzero(wins).tolist()
        for given in (deals, deals.astype(int), np.asfortranarray(deals)):
            wins = winners_many(given, ace_high=ace_high)
            assert wins.dtype == bool
            assert np.array_equal(wins, expected)
        assert np.array_equal(winners_many(deals[7], ace_high=ace_high), expected[7])
        wins = winners_many(deals.reshape(3, 700, players, held)[:, ::2], ace_high=ace_high)
        assert np.array_equal(wins, expected.reshape(3, 700, players)[:, ::2])


@pytest.mark.parametrize(("players", "held"), [(2, 1), (3, 4), (3, 6)])
def test_a_card_in_two_hands_is_found_wherever_it_is(players, held):
    for row, (source, target) in enumerate(permutations(range(players * held), 2)):
        cards = random_hands(310, players * held)
        cards[row, target] = cards[row, source]
        first, second = sorted([source // held, target // held])
        cause = "is there twice" if first == second else f"in both hand {first} and hand {second}"
        with pytest.raises(BadugiError, match=f"^deal {row}: .*{cause}"):
            winners_many(cards.reshape(-1, players, held))
