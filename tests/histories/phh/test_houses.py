"""PHH as its specification has it: other houses' rules, rake, and hands that are not over."""

import random
import warnings
from decimal import Decimal
from functools import partial

import pytest

from badugi import BadugiError, histories
from support.games import check_down, new_game, play
from support.histories import STORED, as_phhs, changed, problems, records, reports
from support.phh import HIDDEN, TIE, hand, to_showdown

BIG = {"blinds_or_straddles": [10, 20, 0], "small_bet": 20, "big_bet": 40}  # a pot of 60
SHORT = BIG | {"starting_stacks": [900, 900, 25]}
FIRST_WINS = ["p1 sm As2h3d4c", "p2 sm", "p3 sm"]
UNSHOWN = [f"p{n} sm ????????" for n in (1, 2, 3)]


def dealt_face_up(text):
    for seat, cards in enumerate(["As2h3d4c", "KsQhJdTc", "KhQdJcTs"], 1):
        text = text.replace(f"dh p{seat} ????????", f"dh p{seat} {cards}")
    return text


@pytest.mark.parametrize(
    ("text", "note", "payoffs"),
    [
        (to_showdown(*FIRST_WINS, **BIG, winnings=[57, 0, 0]), "3 of the pot", (37, -20, -20)),
        (to_showdown(*FIRST_WINS, **BIG, finishing_stacks=[131, 80, 80]), "rake", (31, -20, -20)),
        (to_showdown(*TIE, **BIG, winnings=[20, 19, 19]), "2 of the pot of 60", (0, -1, -1)),
        (to_showdown(*TIE, antes=[0, 5, 0], winnings=[5, 3, 3]), "odd chips", (3, -4, 1)),
        (to_showdown(*UNSHOWN), "cannot be checked", None),
        (to_showdown(*UNSHOWN, winnings=[0, 6, 0]), "cannot be checked", (-2, 4, -2)),
        (to_showdown(*TIE[:2], winnings=[0, 0, 6]), "cannot be checked", (-2, -2, 4)),
        (to_showdown(*TIE[:2]), "not over: p3 is still to show", None),
        (hand("p3 cbr 4", "p1 f", "p2 f", winnings=[0, 0, 7]), "uncalled bet", (-1, -2, 3)),
        (
            dealt_face_up(to_showdown("p1 sm As??????", "p2 sm -", "p3 sm", winnings=[0, 6, 0])),
            "p1 mucks 4-3-2-A",
            (-2, 4, -2),
        ),
        (hand("p3 cc", "p1 cc"), "not over: it is p2's turn", None),
        (hand("p3 cc", finishing_stacks=[99, 98, 98], winnings=[0, 0, 0]), "not over", None),
        (hand(actions=[]), "cards are still to be dealt", None),
        (hand("p3 cbr 25", "p1 cbr 45", **SHORT), "another house's rule", None),
        (hand("p3 cbr 25", "p1 cbr 45", "p2 cbr 60", **SHORT), "p2 raises to 60", None),
        (hand("p3 f", "p1 cbr 25", **BIG, starting_stacks=[90, 25, 90]), "raises to 25", None),
        (
            hand(
                "p3 cc", "p1 cc", **BIG, starting_stacks=[90, 15, 90], finishing_stacks=[75, 0, 75]
            ),
            "highest blind posted",
            None,
        ),
    ],
    ids=lambda value: str(value)[:16],
)
def test_what_the_specification_allows_passes_with_a_note(text, note, payoffs):
    (record,) = records(text)
    assert (record.report.problems, record.payoffs) == ((), payoffs)
    assert note in " ".join(record.report.notes)


@pytest.mark.parametrize(
    "text",
    [
        *(hand(f"p3 cbr {to}", "p1 f", "p2 f") for to in ("4e0", "4.0", "4.", "0.4E+1", "40e-1")),
        hand("p3 cbr 0.30000000000000004", "p1 f", "p2 f", small_bet=0.1).replace(
            "1, 2", "0.1, 0.2"
        ),
        to_showdown("p1 sm ??Ad????", "p2 sm KcKdKhKs", "p3 sm ??Qd", winnings=[0, 6, 0]),
        hand("p3 f", "p1 f", starting_stacks=[1, 9, 9], finishing_stacks=[2.7e-17, 10, 9]),
        hand(
            actions=[f"d dh p{n} ????????" for n in range(1, 10)]
            + [f"p{n} f" for n in (*range(3, 10), 1)],
            antes=[0] * 9,
            blinds_or_straddles=[1, 2] + [0] * 7,
            starting_stacks=[50] * 9,
        ),
    ],
    ids=["4e0", "4.0", "4.", "0.4E+1", "40e-1", "float", "partial shows", "dust", "nine seats"],
)
def test_other_ways_to_write_a_plain_hand_pass_with_no_note(tmp_path, text):
    assert [(r.problems, r.notes) for r in reports(tmp_path, text)] == [((), ())]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (to_showdown(*FIRST_WINS, **BIG, winnings=[50, 0, 0]), "p1 50, but by the replay it is 60"),
        (to_showdown(*FIRST_WINS, **BIG, winnings=[61, 0, 0]), "p1 61"),
        (to_showdown(*FIRST_WINS, **BIG, winnings=[56, 1, 0]), "p1 56"),
        (to_showdown(*FIRST_WINS, **BIG, finishing_stacks=[140, 79, 80]), "p2 79"),
        (to_showdown(*TIE, **BIG, winnings=[20, 20, 17]), "p3 17"),
        (to_showdown(*TIE, **BIG, winnings=[21, 20, 19]), "p1 21"),
        (
            to_showdown(*FIRST_WINS, **BIG, winnings=[58, 0, 0], finishing_stacks=[137, 80, 80]),
            "p1 137, but by winnings it is 138",
        ),
        (to_showdown("p1 sm ??Ad", "p2 sm KcKdKhKs", "p3 sm", winnings=[6, 0, 0]), "p1 6"),
        (to_showdown(*UNSHOWN[:2], "p3 sm", winnings=[0, 0, 6]), "p3 6"),
        (to_showdown(*UNSHOWN, winnings=[6, 6, 0]), "p1 6"),
        (
            dealt_face_up(to_showdown(*UNSHOWN, winnings=[0, 6, 0])),
            "p1 0, but by the replay it is 6",
        ),
        (hand("p3 cbr 4", "p1 f", "p2 f", winnings=[0, 0, 8]), "p3 8"),
        (hand("p3 cbr 4", "p1 f", "p2 f", winnings=[0, 2, 5]), "p2 2"),
        (hand("p3 cc", winnings=[0, 0, 5]), "p3 5"),
        (hand("p3 cc", "p3 sm As2h3d4c"), "p3 shows, but it is p1's turn"),
        (hand("p3 cbr 5"), "the limit makes it 4"),
        (hand("p3 cbr 4.5"), "not a whole number"),
        (hand("p3 cbr 25", "p1 cbr 42", **SHORT), "the limit makes it 40"),
        (hand("p3 cbr 1e999"), "not an amount"),
        (hand(actions=HIDDEN, starting_stacks=[9] * 13), "2 to 12 stacks"),
    ],
    ids=lambda value: value[:16],
)
def test_what_no_house_allows_is_a_fault(tmp_path, text, message):
    assert message in problems(tmp_path, text)[0][2]


def test_a_hand_with_our_proof_is_held_to_our_rules(tmp_path):
    game = check_down(play(new_game(900, 900, 15), "raise raise"))
    text = histories.dumps(game)
    winner = max(game.stacks)
    raked = text.replace(str(list(game.stacks)), str([s - (s == winner) for s in game.stacks]))
    unfinished = text[: text.index('  "p1 sd')] + "]\n"
    for other in raked, unfinished, text.replace("p1 cbr 25", "p1 cbr 20"):
        assert problems(tmp_path, other)


def test_a_deal_that_was_used_before_is_a_fault(tmp_path):
    first, second = STORED.split("\n[2]\n")
    found = reports(tmp_path, f"{first}\n[2]\n{second}\n{first.replace('[1]', '[3]')}")
    assert [(report.ok, report.proven) for report in found] == [(True, True)] * 2 + [(False, False)]
    line = changed(first, "_deal_seeds", "")[1]
    assert f"as in line {line}: the deck was known" in found[2].problems[0].message


def test_the_zeros_of_a_power_cut_cost_no_whole_hand(tmp_path):
    (tmp_path / "f").write_text(STORED.split("\n[2]\n")[0] + "\n" + "\0" * 900, "utf-8")
    found = histories.verify(tmp_path / "f")
    assert next(found).proven
    with pytest.raises(BadugiError, match="zero byte"):
        next(found)


def test_a_comment_after_each_line_moves_no_fault(tmp_path):
    """Lines that hold one string and no more take a quicker path."""
    for old, new in ("p3 9h", "p3 9s"), ("hello", "jello"), ("96fcdc39", "96fcdc30"):
        text = changed(STORED, old, new)[0]
        assert problems(tmp_path, text) == problems(tmp_path, text.replace("\n", " #\n")) != []


def test_hands_that_pokerkit_plays_and_writes_pass_with_its_payoffs():
    pokerkit = pytest.importorskip("pokerkit")
    rng = random.Random(9)
    random.seed(9)  # PokerKit shuffles with the global generator
    texts, payoffs = [], []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for _ in range(80):
            rake = partial(pokerkit.rake, percentage=rng.choice([0, 0.05]))
            table = pokerkit.FixedLimitBadugi(
                tuple(pokerkit.Automation),
                True,
                0,
                rng.choice([(5, 10), (10, 10)]),
                10,
                20,
                rake=rake,
            )
            seats = rng.choice([2, 3, 4, 9])
            state = table([rng.randint(1, rng.choice([20, 99, 900])) for _ in range(seats)], seats)
            while state.status:
                if (seat := state.stand_patter_or_discarder_index) is not None:
                    state.stand_pat_or_discard(state.hole_cards[seat][: rng.randint(0, 4)])
                elif rng.random() < 0.4 and state.can_complete_bet_or_raise_to():
                    state.complete_bet_or_raise_to()
                elif rng.random() < 0.1 and state.checking_or_calling_amount:
                    state.fold()
                else:
                    state.check_or_call()
            history = pokerkit.HandHistory.from_game_state(
                table, state, finishing_stacks=state.stacks
            )
            texts.append(history.dumps())
            payoffs.append(tuple(map(Decimal, state.payoffs)))
    found = records(as_phhs(texts))
    assert [(r.report.problems, r.payoffs) for r in found] == [((), each) for each in payoffs]
    notes = " ".join(note for record in found for note in record.report.notes)
    assert all(word in notes for word in ("rake", "highest blind", "the limit makes it"))
