"""`badugi play` with its answers piped in."""

import io
import re
import tomllib

import pytest

from badugi import BadugiError, histories, parse
from badugi.cli.play.answers import read_action, read_discards
from badugi.cli.play.pictures import result_lines
from badugi.game.record import hand_record
from badugi.histories.archive import Archive
from support.commands import badugi
from support.games import check_down, deck_with, new_game

HELD = parse("As 2h Td Kc")
NO_WORDS = ["", ""]
FOLD = ["", "f"]  # Enter at the screen between players, then the move


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(answers, *words):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in answers)))
        return badugi("play", *words)

    return run


def saved_hands():
    assert all(report.ok and report.proven for report in histories.verify("badugi-hands.phhs"))
    with open("badugi-hands.phhs", "rb") as file:
        return list(tomllib.load(file).values())


@pytest.mark.parametrize(
    ("answer", "cards"),
    [
        *((answer, "Td Kc") for answer in ("3 4", "34", "3,4", "td kc", "10♦, K♣")),
        *((answer, "") for answer in ("pat", "P", " stand  pat ", "0")),
        ("all", "As 2h Td Kc"),
    ],
)
def test_discards_are_picked_by_card_or_by_place(answer, cards):
    assert read_discards(answer, HELD) == parse(cards)


@pytest.mark.parametrize(
    "answer", ["", " ", ",", "5", "10", "1-3", "1 1", "Kd", "K", "Kc Kc", "[]", "fold"]
)
def test_a_slip_at_the_draw_is_refused(answer):
    with pytest.raises(BadugiError):
        read_discards(answer, HELD)


def test_a_check_is_never_taken_for_a_call():
    assert read_action(" C ", ("fold", "call")) == "call"
    for answer in "check", "", "raise":
        with pytest.raises(BadugiError, match="Type fold or call"):
            read_action(answer, ("fold", "call"))


def test_the_button_moves_stacks_carry_over_and_a_second_sitting_adds_to_the_file(play):
    done = play(["fresh words", "", *FOLD, "", *NO_WORDS, *FOLD, "quit"], "a", "b")
    assert (done.status, "2 hands saved" in done.out) == (0, True)
    play([*NO_WORDS, *FOLD], "c", "d", "--stacks", "30,40", "--blinds", "1/2", "--hands", 1)
    hands = saved_hands()
    assert [hand["players"] for hand in hands] == [["a", "b"], ["b", "a"], ["c", "d"]]
    assert [hand["starting_stacks"] for hand in hands] == [[500, 500], [495, 505], [30, 40]]
    assert (hands[0]["_deal_words"], hands[2]["small_bet"]) == (["fresh words", ""], 2)
    assert done.out.index(hands[0]["_deal_commitments"][0]) < done.out.index("a, your words")


def test_slips_cost_nothing_and_the_showdown_is_explained(play):
    draws = ["", "7", "", "Zz", "1 2", "", "", "pat"] + ["", "pat"] * 4
    done = play([*NO_WORDS, "", "bet", "c", *draws], "--stacks", 10, "--hands", 1)
    (hand,) = saved_hands()
    assert [len(action) for action in hand["actions"] if " sd" in action] == [10, 5, 5, 5, 5, 5]
    assert '"bet" is not a choice now' in done.out
    assert ("because" in done.out) == (hand["finishing_stacks"] != [10, 10])


def test_the_result_names_each_pot_its_winners_and_the_reason():
    deck = deck_with("As 2h 3d 4c", "9c 7d 5h 3s", "9d 7h 5s 3c", "Kc Kd Kh Qs")
    game = check_down(new_game(5, 99, 99, 99, names=["a", "b", "c", "d"], deck=deck))
    lines = [line.plain for line in result_lines(hand_record(game))]
    assert lines[4:6] == [
        "a wins the main pot of 20 with 4-3-2-A.",
        "  4-3-2-A beats b's 9-7-5-3, because its highest card is lower, 4 against 9.",
    ]
    assert lines[-3:] == [
        "b and c tie with 9-7-5-3, and share the side pot of 15: 8 and 7.",
        "  9-7-5-3 beats d's K-Q, because four cards beat two.",
        "a +15, b -2, c -3, d -10",
    ]


def test_leaving_in_the_middle_of_the_first_hand_leaves_no_file(play, tmp_path):
    done = play([*NO_WORDS, "", "c"])
    assert (done.status, "The hand in play is void" in done.out) == (0, True)
    assert list(tmp_path.iterdir()) == []


def test_a_hand_that_cannot_be_saved_is_printed(play, monkeypatch):
    def fail(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Archive, "add", fail)
    done = play([*NO_WORDS, *FOLD])
    assert (done.status, "No space" in done.err, '"p2 f"' in done.out) == (2, True, True)


def test_names_and_words_stay_text(play):
    names = ["[red]:smile:\x1b[2J", '"\nx = 1']
    done = play(['"\x07', "", *FOLD], *names)
    assert done.out.replace("\n", "").isprintable()
    assert "[red]:smile:\\x1b[2J" in done.out
    assert (saved_hands()[0]["players"], saved_hands()[0]["_deal_words"]) == (names, ['"\x07', ""])


def test_hints_come_after_each_move_and_again_at_the_end(play, monkeypatch):
    monkeypatch.setattr("badugi.bots.practice.choose_action", lambda view: view.legal_actions[1])
    done = play(["", "check", "all", "fold"], "--practice", "--hints", "--hands", 1)
    during, _, after = done.out.partition("is over")
    assert "You:" not in during.partition("or [r]aise")[0]
    assert (during.count("You:"), after.count("You:")) == (2, 3)
    assert re.search(r"You: fold.\n  (Mistake|No clear mistake|Best)\.", after)
    assert re.search(r"Score: \d+%. \d mistakes? in 3 priced moves", after)


def test_ctrl_c_in_the_hint_for_a_hands_last_move_is_said_to_void_it(play, monkeypatch):
    def interrupted(view, move):
        raise KeyboardInterrupt

    monkeypatch.setattr("badugi.bots.practice.choose_action", lambda view: view.legal_actions[1])
    monkeypatch.setattr("badugi.cli.play._hints.hint", interrupted)
    done = play(["", "fold"], "--practice", "--hints")
    assert (done.status, "The hand in play is void." in done.out) == (130, True)


def test_practice_seats_a_computer_that_is_marked_and_whose_cards_stay_hidden(play):
    done = play(["", *["pat"] * 3], "--practice", "--stacks", 5, "--hands", 1)
    (hand,) = saved_hands()
    assert hand["players"] == ["Player", "Computer (bot)"]
    assert [record.hero for record in histories.read("badugi-hands.phhs")] == [0]
    before_the_showdown = done.out.partition("is over")[0]
    dealt = hand["actions"][1].split()[-1]
    assert "your cards" in before_the_showdown
    assert not set(map(str, parse(dealt))) & set(before_the_showdown.replace(".", " ").split())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["a"], "2 to 8 players, not 1"),
        ([*"abcdefgh", "--practice"], "2 to 8 players, not 9"),
        (["--hints"], "play --practice --hints"),
        (["a", "b", "--practice", "--hints"], "one player against the computer"),
        (["a", "a"], 'two players are named "a"'),
        (["a", " "], "name is empty"),
        (["a", "Computer (bot)"], "kept for"),
        (["--stacks", "1,2,3"], "2 players but 3 stacks"),
        (["--stacks", "0"], "1 or more"),
        (["--stacks", "1.5"], "whole numbers"),
        (["--blinds", "10,5"], "more than the big blind"),
        (["--small-bet", "0"], "--small-bet must be"),
        (["--hands", "0"], "--hands must be"),
        (["--file", "."], "not a file"),
        (["--file", "one.phh"], "one hand only"),
        (["--file", "absent/hands.phhs"], "No such file"),
    ],
)
def test_a_bad_table_is_refused_before_the_deal(play, words, message):
    done = play([], *words)
    assert (done.status, done.out, message in done.err) == (2, "", True)


def test_endless_wrong_answers_from_a_pipe_end(play):
    done = play(["y"] * 1000)
    assert (done.status, "100 wrong answers" in done.err) == (2, True)


def test_a_stack_with_a_thousands_comma_is_not_taken_for_two(play):
    done = play([], "--stacks", "1,500")
    assert done.status == 2
    assert "write 1500 for every player, or 1/500" in done.err
