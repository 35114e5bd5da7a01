"""Hands held by pyarrow, Polars and pandas."""

import gc
import subprocess
import sys
from itertools import pairwise, repeat

import numpy as np
import pytest

import badugi
from badugi import BadugiError, parse_many, rank_many, rank_masks, winners_many
from support.hands import masks_of, random_hands, table_indices, table_ranks

pa = pytest.importorskip("pyarrow")
pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")

CARDS = random_hands(4200, 4)
RANKS = table_ranks(CARDS)


def chunked(values, kind, *cuts):
    """Chunks that are slices at odd offsets, one of them empty."""
    whole = pa.array(values, kind)
    ends = [0, *cuts, cuts[-1], len(values)]
    return pa.chunked_array([whole[a:b] for a, b in pairwise(ends)], kind)


def table(rows):
    kinds = [pa.uint8(), pa.int64(), pa.int16(), pa.uint64()]
    columns = [chunked([row[at] for row in rows], kinds[at], 3 + at, 2051) for at in range(4)]
    return pa.table(columns, names=list("abcd"))


def lists(kind):
    return lambda rows: chunked(rows, kind, 5, 2051)


def stream(rows):
    return pa.RecordBatchReader.from_stream(table(rows))


class OnlyTheInterface:
    def __init__(self, array):
        self.__arrow_c_array__ = array.__arrow_c_array__


HOLDERS = {
    "table": table,
    "record batch": lambda rows: table(rows).combine_chunks().to_batches()[0],
    "stream": stream,
    "struct": lambda rows: table([rows[0]] * 3 + rows).to_struct_array().combine_chunks()[3:],
    "list": lists(pa.list_(pa.int8())),
    "large list": lists(pa.large_list(pa.uint32())),
    "fixed list": lists(pa.list_(pa.int64(), 4)),
    "bare array": lambda rows: OnlyTheInterface(pa.array(rows)),
    "table of one list": lambda rows: pa.table({"hand": rows}),
    "polars": lambda rows: pl.from_arrow(table(rows), rechunk=False),
    "polars list": lambda rows: pl.Series([rows[0], *rows])[1:],
    "polars array": lambda rows: pl.Series([rows[0], *rows], dtype=pl.Array(pl.UInt8, 4))[1:],
    "pandas nullable": lambda rows: pd.DataFrame(rows, dtype="Int64", index=[7] * len(rows)),
    "pandas arrow": lambda rows: table(rows).to_pandas(types_mapper=pd.ArrowDtype),
    "pandas objects": lambda rows: pd.DataFrame(rows, dtype=object),
    "pandas categories": lambda rows: pd.DataFrame(rows, dtype=object).astype("category"),
    "pandas arrow list": lambda rows: pd.Series(rows, dtype=pd.ArrowDtype(pa.list_(pa.int8()))),
}
each_holder = pytest.mark.parametrize("hold", HOLDERS.values(), ids=HOLDERS)


@each_holder
def test_any_holder_of_ids_works(hold):
    rows = CARDS.tolist()
    assert np.array_equal(rank_many(hold(rows)), RANKS)
    assert np.array_equal(badugi.index_many(hold(rows)), table_indices(CARDS))
    out = np.empty(len(rows), np.int16)
    assert rank_many(hold(rows), ace_high=True, out=out) is out
    assert np.array_equal(out, table_ranks(CARDS, True))


@each_holder
@pytest.mark.parametrize("row", [0, 4, 2051, 4199])
def test_the_first_null_or_bad_card_is_named(hold, row):
    for value, later, cause in [
        (None, 52, "null"),
        (52, None, "52 is no card"),
        (None, None, "null"),
    ]:
        rows = CARDS.tolist()
        rows[-1][0], rows[row][3] = later if row < 4199 else rows[-1][0], value
        with pytest.raises(BadugiError, match=f"^row {row}: .*{cause}"):
            rank_many(hold(rows))


@pytest.mark.parametrize(
    "make", [pa.array, pl.Series, pd.Series], ids=["arrow", "polars", "pandas"]
)
def test_a_list_that_is_null_or_no_hand_is_named(make):
    rows = CARDS.tolist()
    assert np.array_equal(rank_many(make(rows)), RANKS)
    for bad, cause in [
        (None, "null"),
        ([1, None], "null"),
        ([1, 300], "300 is no card"),
        ([1, -1, 2], "-1 is no card"),
        ([1, 2, 1], "twice"),
        ([], "list of 0|no cards"),
        (list(range(8)), "list of 8|8 cards"),
    ]:
        with pytest.raises(BadugiError, match=f"^row 3000: .*({cause})"):
            rank_many(make([*rows[:3000], bad, [1, 2, 3, 4, 5], *rows[3000:]]))
    with pytest.raises(BadugiError, match=r"^row 3000: .*list of"):
        badugi.index_many(make([*rows[:3000], [1, 2, 3]]))


@pytest.mark.parametrize("make", [pa.table, pl.DataFrame, pd.DataFrame])
def test_a_column_of_another_type_is_named(make):
    for column, found in [([1.0], "float"), ([True], "bool"), (["As"], "text")]:
        with pytest.raises(TypeError, match=f'column "b" .*{found}'):
            rank_many(make({"a": [5], "b": column}))


def test_the_index_of_a_pandas_frame_is_no_card():
    frame = pd.DataFrame(CARDS[:3], index=[40, 9, 23])
    indexed = pa.table(frame.rename(columns=str).set_index("0")).select(list("0123"))
    for given in (frame, pa.table(frame), pa.table(frame.astype("category")), indexed):
        assert np.array_equal(rank_many(given), RANKS[:3])


@pytest.mark.parametrize("index", [[None], ["hand"], ["table", None]])
def test_an_index_that_went_through_parquet_is_no_card(index, tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    labels = pd.MultiIndex.from_arrays([[40, 9, 23]] * len(index), names=index)
    labels = labels if len(index) > 1 else labels.get_level_values(0)
    texts = [" ".join(map(str, badugi.parse(hand))) for hand in CARDS[:3]]
    path = tmp_path / "hands.parquet"
    for frame in (
        pd.DataFrame(CARDS[:3], labels, list("abcd")),
        pd.DataFrame({"a": texts}, labels),
    ):
        frame.to_parquet(path)
        holders = [pa.table(frame), parquet.read_table(path), pa.table(frame).to_reader()]
        if index == [None]:  # Polars drops the metadata that would show a named one
            holders += [pl.read_parquet(path), pl.read_parquet(path).to_pandas()]
        for given in holders:
            assert np.array_equal(rank_many(given), RANKS[:3])
    assert np.array_equal(parse_many(parquet.read_table(path)), CARDS[:3])


def test_a_blank_that_pandas_made_a_float_and_a_none_in_a_list_have_their_row():
    with pytest.raises(BadugiError, match=r'^row 2: column "a" has a null'):
        rank_many(pd.DataFrame({"a": [0, 0, None], "b": [1, 3, 2]}))
    with pytest.raises(TypeError, match=r"^row 1: .*null"):
        rank_many(pd.Series([[0, 1, 2, 3], [0, None, 2, 3]]))


def test_a_polars_frame_keeps_its_chunks():
    frame = pl.concat([pl.DataFrame(CARDS)] * 3, rechunk=False)
    assert np.array_equal(rank_many(frame), np.tile(RANKS, 3))
    assert frame.n_chunks() == 3


def test_a_query_is_run_once():
    class Query:
        shape = property(lambda self: pytest.fail("this would run it again"))

        def __init__(self, table):
            self.__arrow_c_stream__ = table.__arrow_c_stream__

        def __len__(self):
            return self.shape[0]

    assert np.array_equal(rank_many(Query(table(CARDS.tolist()))), RANKS)
    assert np.array_equal(parse_many(Query(pa.table({"hand": TEXTS})[3:])), parse_many(TEXTS[3:]))


def test_an_endless_stream_of_the_wrong_shape_is_refused():
    batch = pa.record_batch({"a": [1], "b": [2]})
    with pytest.raises(BadugiError, match="too few axes"):
        winners_many(pa.RecordBatchReader.from_batches(batch.schema, repeat(batch)))


def test_an_encoded_column_is_not_read_as_its_codes():
    masks = masks_of(CARDS).astype(np.int64)
    assert np.array_equal(rank_masks(pa.array(masks).dictionary_encode()), RANKS)


@pytest.mark.parametrize(
    ("column", "name"),
    [
        (pa.array([15], pa.timestamp("s")), "timestamps"),
        (pa.array([15], pa.date32()), "dates"),
        (pa.array([15], pa.decimal128(9)), "decimals"),
        (pa.array([b"As"]), "bytes"),
        (pa.array([[1.5]], pa.list_view(pa.float32())), "floats"),
        (pa.array([1.5]).dictionary_encode(), "floats"),
        (pa.array([[(1, 2)]], pa.map_(pa.int8(), pa.int8())), "maps"),
        (pa.array([[{"a": 1}]]), "structs"),
    ],
)
def test_another_type_is_refused_in_words(column, name):
    for invalid in (None, 0):
        with pytest.raises(TypeError, match=f"must hold integers, not {name}$"):
            rank_many(column, invalid=invalid)


def test_polars_integers_of_128_bits_do_not_wrap():
    frame = pl.DataFrame({"a": [48, 2**64 + 48, -(2**64), None]}, {"a": pl.Int128})
    assert rank_many(frame, invalid=0).tolist() == [1080, 0, 0, 0]
    assert rank_many(pl.Series([[48, 1], [48]], dtype=pl.List(pl.Int128))).tolist() == [1002, 1080]
    with pytest.raises(BadugiError, match=f"^row 1: {2**64 + 48} is no card"):
        rank_many(frame)


def test_ctrl_c_inside_a_stream_stays_an_interrupt():
    def batches():
        yield pa.record_batch({"a": [1]})
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rank_many(pa.RecordBatchReader.from_batches(pa.schema({"a": pa.int64()}), batches()))


def test_duckdb_relations_are_read():
    duckdb = pytest.importorskip("duckdb")
    hands = "from (values ('As 2h 4c 9d'), ('As 2h 3d 4c')) as t(hand)"
    assert parse_many(duckdb.sql(hands)).tolist() == [[51, 2, 8, 29], [51, 2, 5, 8]]
    assert rank_many(duckdb.sql(hands)).tolist() == [72, 1]
    assert rank_many(duckdb.sql(f"select split(hand, ' ') {hands}")).tolist() == [72, 1]
    with pytest.raises(BadugiError, match="one column"):
        parse_many(duckdb.sql(f"select hand, 1 {hands}"))


def test_masks_in_a_column_or_a_table():
    masks = masks_of(CARDS).tolist()
    for column in (chunked(masks, pa.uint64(), 9), pl.Series(masks), pd.array(masks, "UInt64")):
        assert np.array_equal(rank_masks(column), RANKS)
    both = pa.table({"a": pa.array(masks, pa.uint64()), "b": masks[::-1]})
    assert np.array_equal(rank_masks(both), np.stack([RANKS, RANKS[::-1]], axis=1))
    with pytest.raises(BadugiError, match=r"^row \(1, 1\): .*no cards"):
        rank_masks(pl.DataFrame({"a": [15, 15, 0], "b": [15, 0, 15]}))
    with pytest.raises(BadugiError, match=r"^row 2: masks has a null"):
        rank_masks(pl.Series([15, 15, None]))


def test_deals_as_lists_of_lists_a_tensor_or_a_column_for_each_player():
    deals = badugi.deal_many(300, players=3, seed=1)
    seats = {str(seat): deals[:, seat].tolist() for seat in range(3)}
    tensor = pa.FixedShapeTensorArray.from_numpy_ndarray(deals)
    for given in (pa.array(deals.tolist()), tensor, pl.DataFrame(seats), pd.DataFrame(seats)):
        assert np.array_equal(winners_many(given), winners_many(deals))
        assert np.array_equal(rank_many(given), table_ranks(deals))
    with pytest.raises(BadugiError, match=r"^deal 1: 2c is in both hand 0 and hand 1"):
        winners_many(pl.DataFrame({"a": [[0, 1], [0, 1]], "b": [[2, 3], [2, 0]]}))


def test_one_hand_one_deal_and_no_rows():
    assert rank_many(pl.Series([48, 1, 6, 11])) == rank_many(pd.Series([48, 1, 6, 11])) == 1
    assert winners_many(pa.array([[44, 45], [48, 1]])).tolist() == [False, True]
    rows = CARDS.tolist()
    for given in (table(rows)[:0], pa.array(rows)[:0], pl.Series(rows)[:0], pd.DataFrame(rows)[:0]):
        assert rank_many(given).shape == (0,)
    assert badugi.label_many(pl.Series([72, 1])).tolist() == ["9-4-2-A", "4-3-2-A"]


def test_a_stream_must_fit_out_and_its_failure_is_reported():
    for rows in (4199, 4201):
        with pytest.raises(BadugiError, match="4,200 rows"):
            rank_many(stream(CARDS.tolist()), out=np.empty(rows, np.int16))

    def batches():
        yield pa.record_batch({"a": [1]})
        raise OSError("the disk went away")

    with pytest.raises(BadugiError, match="the disk went away"):
        rank_many(pa.RecordBatchReader.from_batches(pa.schema({"a": pa.int64()}), batches()))


TEXTS = ["2c2d2h2s", "As Ks Qs Js", "A♠ K♠ Q♠ 10♠", "ace of spades, 2c 3c 4c"] * 600
TEXT_KINDS = [pa.string(), pa.large_string(), pa.string_view()]


@pytest.mark.parametrize("kind", [*TEXT_KINDS, pa.dictionary(pa.int8(), pa.string())], ids=str)
def test_text_in_each_of_arrows_forms(kind):
    expected = [list(badugi.parse(text)) for text in TEXTS]
    assert parse_many(chunked(TEXTS, kind, 3, 1001)).tolist() == expected
    assert parse_many(OnlyTheInterface(pa.array(TEXTS, kind)[7:])).tolist() == expected[7:]
    for bad, cause in [(None, "null"), ("", "no cards"), ("As 2h 3d", "3 cards")]:
        with pytest.raises(BadugiError, match=f"^row 2400: .*{cause}"):
            parse_many(chunked([*TEXTS, bad, None], kind, 3, 1001))


def test_offsets_that_point_outside_their_buffer_are_refused():
    offsets = np.array([0, 4, 8], np.int32)
    hands = pa.ListArray.from_arrays(pa.array(offsets), pa.array(range(8)))
    offsets += 4
    with pytest.raises(BadugiError, match="malformed"):
        rank_many(hands)

    offsets = np.array([0, 8, 16], np.int32)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"2c2d2h2s" * 2)]
    texts = pa.Array.from_buffers(pa.string(), 2, buffers)
    offsets[1] = 1000
    with pytest.raises(BadugiError, match="malformed"):
        parse_many(texts)

    views = np.array([[15, 0, 0, 0]], np.int32)
    buffers = [None, pa.py_buffer(views), pa.py_buffer(b"2c, 2d, 2h,  2s")]
    texts = pa.Array.from_buffers(pa.string_view(), 1, buffers)
    assert parse_many(texts).tolist() == [[0, 1, 2, 3]]
    for view in ([15, 0, 1, 0], [15, 0, 0, 1], [15, 0, 0, -1], [16, 0, 0, 0], [-1, 0, 0, 0]):
        views[0] = view
        with pytest.raises(BadugiError, match="malformed"):
            parse_many(texts)


@pytest.mark.parametrize("name", ["table", "record batch", "stream", "list", "bare array"])
def test_every_buffer_is_released_after_a_result_or_a_refusal(name, request):
    rows = CARDS.tolist()
    gc.collect()
    gc.disable()
    request.addfinalizer(gc.enable)
    before = pa.total_allocated_bytes()
    rank_many(HOLDERS[name](rows))
    parse_many(chunked(TEXTS, pa.string(), 9))
    for rows[100][0] in (None, 52):
        with pytest.raises(BadugiError):
            rank_many(HOLDERS[name](rows))
    assert pa.total_allocated_bytes() == before


def test_pyarrow_is_not_needed():
    code = """if True:
        import sys
        sys.modules["pyarrow"] = None
        import badugi, pandas, polars
        columns = {"a": [48], "b": [1], "c": [6], "d": [11]}
        print(badugi.rank_many(polars.DataFrame(columns)))
        print(badugi.rank_many(pandas.DataFrame(columns, dtype="Int64")))
        for library in (polars, pandas):
            print(badugi.rank_many(badugi.parse_many(library.Series(["As 2h 3d 4c"]))))
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["[1]"] * 4


def deals_that_lie_apart(starts):
    """Views of two hands each, among hands of which the third is null."""
    best, next_best = [48, 1, 6, 11], [48, 1, 6, 15]  # 4-3-2-A and 5-3-2-A
    hands = pa.array([best, next_best, None, next_best, best], pa.list_(pa.uint8(), 4))
    return pa.ListViewArray.from_arrays(starts, [2] * len(starts), hands)


def test_a_null_between_lists_that_lie_apart_does_no_harm():
    assert rank_many(deals_that_lie_apart([3, 0])).tolist() == [[2, 1], [1, 2]]


def test_a_null_in_lists_that_lie_apart_has_its_own_row():
    with pytest.raises(BadugiError, match=r"row 2: .*null"):
        rank_many(deals_that_lie_apart([3, 0, 1]))


def test_a_chunk_of_only_null_deals_takes_the_shape_of_the_others():
    kind = pa.list_(pa.list_(pa.uint8(), 4))
    deals = pa.chunked_array([[None], [[[48, 1, 6, 11], [48, 1, 6, 15]]]], kind)
    assert rank_many(deals, invalid=0).tolist() == [[0, 0], [1, 2]]
