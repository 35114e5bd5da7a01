import random
import re

import pytest

from badugi import BadugiError, histories
from badugi.cards import NAMES
from support.games import check_down, deck_with, new_game, random_game
from support.histories import NO_PROOF, STORED, as_phhs, changed, problems, reports
from support.phh import HIDDEN, PAT_AND_CHECK, TIE, hand, to_showdown


def test_the_public_example_passes(shared):
    (report,) = histories.verify(shared / "histories" / "wikipedia-example.phh")
    assert (report.hand, report.ok, report.proven) == (1, True, False)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("d dh p2 8d4dKhKd", "d dh p2 8d4dKhKs", "but the proof deals 8d 4d Kh Kd"),
        ("d dh p3 9h", "d dh p3 9s", "South is dealt 9s, but the proof deals 9h"),
        ("p3 sd Qc", "p3 sd Ts", "this line disagrees"),
        ("d dh p1 Jd7cTc5d", "d dh p1 K?K?K?K?", "half hidden"),
        ("p1 sm 7c5dQh3d", "p1 sm", "North mucks"),
        ("p1 sm 7c5dQh3d", "p1 sm 7c5dQh??", "North mucks"),
        ('variant = "FB"', 'variant = "FX"', "the deal's proof is of Badugi"),
        ("p3 sd Qc", "p3 sd Qs", "South does not hold Qs"),
        ("p3 sd Qc", "p3 sd ??", "the discards are hidden"),
        ("p3 sm 4h5hTs9h", "p3 sm 4h5hTs9d", "South does not hold 9d, but holds 9h"),
        ("96fcdc39", "96fcdc30", "the seed of party 1 (seat 0) does not match"),
        ("96fcdc39", "96fcdc3", "64 hex digits"),
        ("2fb5ba29", "2fb5ba20", "the commitment of party 0 (the dealer) does not match"),
        ("hand 1", "hand 2", "under this context"),
        ("hello", "jello", "do not give the seed"),
        ("badugi-v1", "badugi-v9", "only badugi-v1 is known"),
        ("[560, 0, 465]", "[465, 0, 560]", "gives North 465, but by the replay it is 560"),
        ("[560, 0, 465]", "[560, 0, 466]", "gives South 466"),
        ("p3 cbr 20", "p3 cbr 21", "the limit makes it 20"),
        ("p3 cbr 20", "p2 cbr 20", "it is South's turn to act"),
        ("p3 cbr 20", "p4 cbr 20", '"p4" is not a player'),
        ("p3 cbr 20", "p3 pb", "not an action of Badugi"),
        ("p1 sd TcJd", "p1 sd TcTc", "Tc is there twice"),
        ("d dh p3 9h", "d dh p3 9h2c", "dealt 2 cards, but is owed 1"),
        ("small_bet = 10", "small_bet = '10'", "must be a number"),
        ("small_bet = 10", "small_bet = 1e999999", "must be a number"),
        ("small_bet = 10", "small_bet = nan", "must be a number"),
        ("small_bet = 10", "small_bet = = 10", "not valid TOML"),
        ("antes = [0, 0, 0]", "antes = [0, 0]", "must have 3"),
        ("antes = [0, 0, 0]", "antes = [0, 0, -1]", "must not be negative"),
    ],
)
def test_a_change_is_named_with_its_hand_and_line_and_the_next_hand_is_read(
    tmp_path, old, new, message
):
    text, line = changed(STORED, old, new)
    first, second = reports(tmp_path, text)
    assert (first.hand, second.hand, second.ok) == (1, 2, True)
    assert any(p.line == line and message in p.message for p in first.problems), first.problems


@pytest.mark.parametrize(
    ("old", "new", "proven"),
    [
        ("[560,", "[561,", True),
        ("p3 9h", "p3 9s", False),
        ("hello", "", False),
        ("2fb5", "2fb6", False),
    ],
)
def test_a_deal_is_proven_only_if_the_proof_and_the_cards_agree(tmp_path, old, new, proven):
    report = reports(tmp_path, changed(STORED, old, new)[0])[0]
    assert (report.ok, report.proven) == (False, proven)


def test_a_part_of_a_proof_is_a_fault(tmp_path):
    text = STORED.replace("_deal_seeds", "_other", 1)
    assert "_deal_seeds is missing" in problems(tmp_path, text)[0][2]


def test_with_a_proof_any_changed_card_that_is_dealt_or_shown_is_named(tmp_path):
    rng = random.Random(8)
    texts, lines = [], []
    for seed in range(150):
        text = histories.dumps(random_game(seed))
        found = rng.choice(list(re.finditer(r'"(?:d dh p\d|p\d sm) (\w+)"', text)))
        other = rng.choice([name for name in NAMES if name not in found[1]])
        before = sum(earlier.count("\n") + 2 for earlier in texts)
        lines.append(before + 2 + text[: found.start()].count("\n"))
        texts.append(text[: found.start(1)] + other + text[found.start(1) + 2 :])
    assert [report.problems[0].line for report in reports(tmp_path, as_phhs(texts))] == lines


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("d dh p2 8d4dKhKd", "d dh p2 8d4dKhJd", "East has Jd, which was dealt to North"),
        ("d dh p3 9h", "d dh p3 Tc", "South has Tc, which was dealt to North"),
        ("d dh p3 9h", "d dh p3 Qc", "South has Qc, after discarding it"),
        ("d dh p3 9h", "d dh p3 4h", "South is dealt 4h again"),
        ("d dh p3 9h", "d dh p3 9s", "disagrees with line"),
    ],
)
def test_without_a_proof_the_cards_must_agree_with_each_other(tmp_path, old, new, message):
    text, line = changed(NO_PROOF, old, new)
    assert any(at == line and message in said for _, at, said in problems(tmp_path, text))


def test_a_hidden_discard_limits_how_many_shown_cards_can_be_new(tmp_path):
    def showing(cards):
        start = ["d dh p1 As2h3dKc", *HIDDEN[1:], "p3 cc", "p1 cc", "p2 cc"]
        draw = ["p1 sd ??", "p2 sd", "p3 sd", "d dh p1 ??", *PAT_AND_CHECK[3:]]
        return hand(actions=[*start, *draw, f"p1 sm {cards}", "p2 sm", "p3 sm"])

    assert problems(tmp_path, showing("As2h3d4c")) == []
    assert "does not hold 5d" in problems(tmp_path, showing("As2h4c5d"))[0][2]


@pytest.mark.parametrize(
    "text",
    [
        to_showdown("p1 sm", "p2 sm KcKdKhKs", "p3 sm", finishing_stacks=[98, 104, 98]),
        to_showdown("p1 sm", "p3 sm", winnings=[0, 6, 0]),
        to_showdown("p1 sm ????????", "p2 sm KcKdKhKs # a note", "", "p3 sm", winnings=[0, 6, 0]),
        to_showdown(*TIE, antes=[0, 2, 0], finishing_stacks=[101, 99, 100]),
        to_showdown(
            *TIE, blinds_or_straddles=[0.05, 0.1, 0], small_bet=0.1, winnings=[0.1, 0.1, 0.1]
        ),
        to_showdown(*TIE[:2], "p3 sm", antes=[1, 0, 0], winnings=[3.5, 3.5, 0]),
        to_showdown(*TIE[:2], "p3 sm", antes=[1, 0, 0], winnings=[4.0, 3.0, 0]),
        hand("p3 f", "p1 f", starting_stacks="[inf, inf, 9]", finishing_stacks="[inf, inf, 9]"),
        hand("p1 cbr 6", "p2 f", "p3 f", blinds_or_straddles=[1, 2, 4], winnings=[10, 0, 0]),
        hand("p3 cc", "p1 f", "p2 f", blinds_or_straddles=[1, 2, -2], winnings=[0, 0, 5]),
        hand("p3 cbr 4", "p1 f", "p2 f", "p3 sm 2c", starting_stacks=[1, 9, 9], winnings=[0, 0, 5]),
        hand("p3 f", "p1 f", _note='"""\n[2]\n"""', _rows="[\n  [1]\n]") + "[_more]\nx = 1",
    ],
    ids=[
        *("mucks", "last one left", "hidden show", "big blind ante", "thirty cents", "half chips"),
        *("whole chips", "unknown stacks", "straddle", "post", "all-in fold", "other fields"),
    ],
)
def test_other_programs_hands_pass(tmp_path, text):
    assert [report.problems for report in reports(tmp_path, text)] == [()]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (to_showdown(*TIE, antes=[0, 2, 0], winnings=[2, 2, 4]), "p1 2, but by the replay it is 3"),
        (hand("p3 f", "p1 f", "p2 cc"), "the betting is over"),
        (hand("p3 f", "p3 f"), "has folded already"),
        (hand("p3 cbr 4", "p1 cbr 6", _cap=2), "capped"),
        (hand("p3 f", "p1 cc", "p2 cc", "p1 sd ??", "p2 sd", "p1 cc"), "still owed 1 card"),
    ],
    ids=lambda value: value[:20],
)
def test_other_programs_faults_are_found(tmp_path, text, message):
    assert message in problems(tmp_path, text)[0][2]


def test_whole_chips_are_shared_pot_by_pot(tmp_path):
    deck = deck_with("9c 7d 5h 3s", "9d 7h 5s 3c", "Kc Kd Kh Ks", "Qc Qd Qh Qs", "Jc Jd Jh Js")
    game = check_down(new_game(100, 100, 1, 2, 100, blinds=(1, 3), small_bet=3, deck=deck))
    text = histories.dumps(game).replace("[104, 102,", "[103, 103,")  # pots of 5, 4 and 3
    assert "gives p1 103, but by the replay it is 104" in problems(tmp_path, text)[0][2]


def test_other_variants_are_skipped_and_hands_keep_their_numbers(tmp_path):
    folds = "p3 f", "p1 f"
    text = as_phhs([hand(variant="'NT'"), hand(*folds), hand(*folds, hand=77)])
    text += f'["hand #4.1"]\n{hand(*folds)}["9"]  # a note\n{hand(*folds)}'
    assert [report.hand for report in reports(tmp_path, text)] == [2, 77, 4, 9]


def test_a_hand_cut_off_anywhere_never_passes_and_does_not_stop_the_next(tmp_path):
    first, second = STORED.split("\n[2]\n")
    for end in range(4, len(first.rstrip()), 13):
        found = reports(tmp_path, f"{first[:end]}\n[2]\n{second}")
        assert [(report.hand, report.ok) for report in found] == [(1, False), (2, True)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("x = '" + "a" * 600_000 + "'\ny = '" + "a" * 600_000 + "'", "longer than 1 MB"),
        ("a." * 400_000 + "a = 1", "too many dots"),
        ("x = " + "[" * 100_000, "too deeply nested"),
        ("x = " + "9" * 10_000, "too large"),
        ("x = 1e" + "9" * 30, "too large"),
    ],
    ids=lambda value: value[:8],
)
def test_outsize_text_is_refused(tmp_path, line, message):
    with pytest.raises(BadugiError, match=rf"line \d+: .*{message}"):
        reports(tmp_path, hand("p3 f", "p1 f") + line)


@pytest.mark.parametrize("heading", ["[hands.2]", "[_2]"])
def test_a_hand_under_another_kind_of_heading_does_not_go_unchecked(tmp_path, heading):
    with pytest.raises(BadugiError, match="holds a hand"):
        reports(tmp_path, STORED.replace("[2]", heading))
