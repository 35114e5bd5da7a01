import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import badugi
from badugi import BadugiError, Policy, Range
from badugi.draws.policies import policy_in_words
from badugi.draws.results import OUTCOMES
from badugi.hands import label_of


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("random", 270_725),
        ("badugi", 17_160),
        ("tri", 154_440),
        ("tri+", 154_440),
        ("J badugi", 2_880),
        ("J badugi+", 24 + 96 + 240 + 480 + 840 + 1344 + 2016 + 2880),
        ("8 tri+", 40_320),
        ("A234", 24),
        ("badugi, tri, 8 tri+", 17_160 + 154_440),
    ],
)
def test_the_published_sizes(text, size):
    assert len(Range(text)) == len(Range(text).hands()) == size


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("A23", "3-2-A"),
        ("A2xx", "2-A"),
        ("Kxxx", "K"),
        ("54 tri", "5-4-A 5-4-2 5-4-3"),
        ("53 tri+", "3-2-A 4-2-A 4-3-A 4-3-2 5-2-A 5-3-A 5-3-2"),
        ("A34+", "3-2-A 4-2-A 4-3-A"),
        ("23xx+", "2-A 3-A 3-2"),
        ("4 badugi, A24", "4-3-2-A 4-2-A"),
    ],
)
def test_a_range_is_the_holdings_that_play_these_ranks(text, labels):
    hands = Range(text).hands()
    assert {badugi.evaluate(hand).label for hand in hands.tolist()} == set(labels.split())
    assert len(hands) == sum(label_of(rank) in labels.split() for rank in badugi.rank_table())


@pytest.mark.parametrize(
    "spellings",
    [
        ["A23", "32A", "A-2-3", "A23x", "a 2 3 X", "A–٢–٣", "\u200eA23", "A23 tri", "A23,"],
        ["8 tri+", "8 high tri or better", "8-High Tri +", "eight tri+", "876+", "8+ tri"],
        ["97 badugi", "9-7 badugi", "79badugi"],
        ["random", "any"],
        ["T badugi", "10 badugi", "ten-high badugis", "10-high badugi"],
        ["A23, A24", "A24 or A23", "A23;A24", "A24+"],
    ],
)
def test_players_spell_one_range_in_many_ways(spellings):
    assert len({Range(text) for text in spellings}) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("75x", '"75 badugi" .* "75 tri" .* "75xx"'),
        ("75", '"75 tri"'),
        ("8+", r'"8 badugi\+"'),
        ("7-9 badugi", '"7 badugi, 8 badugi, 9 badugi", or "97 badugi"'),
        ("8 badugi-", "or worse"),
        ("8- badugi", "or worse"),
        ("A2x", 'not four cards. Write "A2xx"'),
        ("8 high", "more than one sense"),
        ("A23, 9", 'in "9", players use'),
        ("", "empty"),
        (" , ", "empty"),
        ("3 badugi", "empty"),
        ("A234 tri", "empty"),
        ("AA23", "twice"),
        ("A23xx", "5 cards"),
        ("A2345", "5 cards"),
        ("75x tri", "leave it out"),
        ("8 random", "takes no ranks"),
        ("xxxx", "no range"),
        ("As2h3d", "no range"),
        ("А23", r"U\+0410"),
        ("A" * 1001, "at most 1,000"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_an_unclear_or_empty_range_is_refused(text, cause):
    with pytest.raises(BadugiError, match=cause):
        Range(text)


@pytest.mark.parametrize("text", ["A", "2", "3+", "A2", "32x", "K", "KQ+"])
def test_every_suggested_spelling_is_a_range(text):
    with pytest.raises(BadugiError) as caught:
        Range(text)
    suggestions = re.findall('"(.*?)"', str(caught.value))[1:]
    assert suggestions
    assert all(len(Range(suggestion)) for suggestion in suggestions)


words = st.sampled_from([*"A2378TKx+,- ", "10", "tri", "badugi", " high ", " or better", "random"])


@settings(max_examples=500)
@given(st.text() | st.lists(words, max_size=6).map("".join))
def test_any_text_is_a_range_with_holdings_or_a_refusal(text):
    try:
        size = len(Range(text))
    except BadugiError:
        return
    assert size > 0


def test_membership_description_and_pickling():
    tris = Range("8 tri+")
    assert "8s 7h 6d Kd" in tris
    assert "As 2h 3d 4c" not in tris
    assert tris.describe().startswith(
        "any 8-high three-card hand or a better three-card hand (40,320"
    )
    assert pickle.loads(pickle.dumps(tris)) == tris
    with pytest.raises(BadugiError, match="3 cards, where a holding has four"):
        assert "As 2h 3d" in tris
    with pytest.raises(TypeError):
        Range(None)


def test_the_rows_of_a_distribution_are_what_they_are_called():
    assert [rank for ranks in OUTCOMES.values() for rank in ranks] == list(range(1, 1093))
    for name, ranks in OUTCOMES.items():
        best, worst = label_of(ranks[0]), label_of(ranks[-1])
        size = {"badugi": 4, "tri": 3, "cards": 2, "card": 1}[name.split()[-1]]
        assert len(best.split("-")) == len(worst.split("-")) == size
        assert size < 3 or (best[0], worst[0]) == (name[0], name.split()[-2])


def test_a_policy_reads_ranks_as_players_write_them():
    assert Policy("10", "9 10 j") == Policy(keep="T", pat="9TJ")
    assert policy_in_words(Policy("8", "9TJ"), 3) == (
        "stand pat on a badugi no higher than 9, then T, then J (draw by draw); "
        "otherwise throw cards above 8 and keep the best cards that play"
    )


@pytest.mark.parametrize("ranks", [("", "K"), ("K", "X"), ("89TJ", "K"), ("89", "9TJ"), ("1", "K")])
def test_a_bad_policy_is_refused(ranks):
    with pytest.raises(BadugiError, match="one rank"):
        Policy(*ranks)
