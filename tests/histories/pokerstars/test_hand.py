import re

import pytest

from badugi import histories
from support.histories import STARS, changed, problems, reports

NUMBERS = [101, 102, 103, 104, 105, 106]
OTHER_GAME = """PokerStars Hand #9:  {} - 2024/03/01 12:00:00 ET
Table 'Badugi Limit' 6-max Seat #1 is the button
Seat 1: Badugi Limit ($2 in chips)
*** SUMMARY ***
"""


def verdicts(folder, text):
    return [(report.hand, report.ok) for report in reports(folder, text)]


def test_all_108_real_hands_pass(shared):
    found = [r for path in shared.glob("histories/pokerstars-*") for r in histories.verify(path)]
    assert [(report.problems, report.proven) for report in found] == [((), False)] * 108


def test_any_changed_amount_or_shown_card_in_the_real_cash_hands_is_named(shared, tmp_path):
    text = (shared / "histories" / "pokerstars-cash.txt").read_text("utf-8")
    changes = [(m.span(1), "7.77") for m in re.finditer(r"\$([\d.]*\d)(?![\d.]* in chips)", text)]
    changes += [(m.span(1), "Jh") for m in re.finditer(r"show(?:s|ed) \[(..)", text)]
    assert len(changes) > 80
    for (start, end), new in changes:
        line = text[:start].count("\n") + 1
        lines = [at for _, at, _ in problems(tmp_path, text[:start] + new + text[end:])]
        is_stake = "PokerStars" in text.split("\n")[line - 1]
        # The stakes show only in what follows from them.
        if not is_stake:
            assert line in lines, text.split("\n")[line - 1]


def test_side_pots_late_blinds_sitters_and_other_currencies_pass(tmp_path):
    assert [(r.hand, r.problems) for r in reports(tmp_path, STARS)] == [(n, ()) for n in NUMBERS]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(3-card: 4,3,A)", "(Badugi: 4,3,2,A)", "but it plays 4-3-A"),
        ("with a Badugi: 9,8,3,2", "with a Badugi: 9,8,4,2", "but it plays 9-8-3-2"),
        ("Hero collected $2.70", "a collected $2.70", "but Hero wins it with J-7-5-2"),
        ("Hero collected $2.70", "Hero collected $2.71", "but is owed $2.70"),
        ("Hero collected $2.70", "Nobody collected $2.70", "Nobody is not in this hand"),
        ("from side pot-2", "from side pot-3", "no such side pot"),
        ("from main pot", "from side pot-1", "but Zoë 2 wins it"),
        ("and won ($2.60)", "and won ($2.65)", "the replay gives $2.60"),
        ("and won ($2.60)", "and lost", "the replay gives $2.60"),
        ("Total pot $8.30", "Total pot $8.40", "but $8.30 went in"),
        ("Rake $0.30", "Rake $0.20", "do not add up"),
        ("Main pot $2.70. Side pot-1 $2.60", "Main pot $2.90. Side pot-1 $2.40", "do not add up"),
        (" Main pot $2.70. Side pot-1 $2.60. Side pot-2 $2.70.", "", "the bets make 3"),
        ("Rake £0.35", "Rake £0.30", "do not make the £7.50"),
        ("[2c 5d Kh Kd]", "[2c 5d Kh Ks]", "disagrees"),
        ("[Kh Kd]", "[Kh Ks]", "Hero does not hold Ks"),
        ("2 cards [Kh Kd]", "1 card [Kh Kd]", "says 1, but lists 2"),
        ("[7h Qd]", "[7h Kd]", "after discarding it"),
        ("[7h Qd]", "[7h Qx]", '"Qx" is not a card'),
        ("shows [9c 8d 3s 2h]", "shows [9c 8d 3s 2s]", "which was dealt to a"),
        ("shows [9c 8d 3s 2h]", "shows [9c 8d 3s Kh]", "which was dealt to Hero"),
        ("mucked [Ac 2d 3h 9h]", "mucked [Ac 2d 3h 9s]", "mucks 9-3-2-A, which does not lose"),
        ("Hero: calls $1", "Hero: calls $0.90", "has $1 to call"),
        ("Hero: calls $1", "Hero: checks", "has $1 to call"),
        ("Hero: calls $1", "Hero: calls €1", "not in the currency"),
        ("Hero: calls $1", "Hero: calls $1.001", "whole number of $0.01"),
        ("Hero: calls $1", "Hero: cals $1", "cannot be read"),
        ("Hero: calls $1", "Nobody: calls $1", "Nobody has no seat"),
        ("Hero: calls $1", "a: folds", "it is Hero's turn"),
        ("Hero: calls $1", "Hero: calls $1 and is all-in", "has $19 left"),
        ("raises $0.40 to $1", "raises $0.50 to $1.10", "the limit makes it $1"),
        ("raises $0.40 to $1", "raises $0.50 to $1", "from $0.60 to $1"),
        ("Big: calls 20", "Big: raises 20 to 100", "the betting is capped"),
        ("posts big blind $0.50", "posts big blind $0.40", "does not fit"),
        ("posts small blind $0.25", "posts small blind $0.20", "disagrees"),
        ("posts small blind £0.50", "posts small blind £0.40", "disagrees"),
        ("Big: posts the ante 2", "Big: posts the ante 3", "disagrees"),
        ("(8 in chips", "(9 in chips", "disagrees"),
        ("Uncalled bet (£1)", "Uncalled bet (£2)", "£1 of New's bet was uncalled"),
        ("*** SECOND DRAW ***", "*** THIRD DRAW ***", "this is draw 2"),
        ("Late folded after the 1st", "Late folded after the 3rd", "another round"),
        ("North collected €0.10", "North collected €0.11", "is owed €0.10"),
        ("Seat 2: East (€4", "Seat 2: North (€4", "listed twice"),
        ("Seat 2: East (€4 in chips)", "Seat 2: East (€4,00 in chips)", "not an amount"),
        ("(€0.10/€0.20 EUR)", "", "no stakes"),
        ("North: posts small", "South: posts small", "but it is North's"),
        ("a said,", "a collected $500 from the pot\na said,", "cannot be read"),
        ("North collected", "East cashed out the hand for €0.10\nNorth collected", "all-in pot"),
        ("Hero collected", "a cashed out the hand for $999\nHero collected", "more than the pot"),
    ],
)
def test_a_change_is_named_with_its_line_and_spoils_one_hand(tmp_path, old, new, message):
    text, line = changed(STARS, old, new)
    found = problems(tmp_path, text)
    assert any(at == line and message in said for _, at, said in found), found
    assert sorted(ok for _, ok in verdicts(tmp_path, text)) == [False] + [True] * 5


def test_no_line_that_moves_chips_or_cards_can_go_missing(tmp_path):
    lines = STARS.split("\n")
    needed = r": (posts|folds|checks|calls|bets|raises|discards|stands)|collected|Total"
    for place, line in enumerate(lines):
        # Chat, a pot of nothing, and a post that the player's raise would cover anyway.
        if re.search(needed, line) and not re.search(r"said|\$0 from|New: posts", line):
            assert problems(tmp_path, "\n".join(lines[:place] + lines[place + 1 :])), line


def test_a_hand_called_a_badugi_that_plays_three_cards_is_a_fault(tmp_path):
    text = STARS.replace("[Ac 5c 9c Kc] (1-card: A)", "[As 2c 3h 5s] (Badugi: 5,3,2,A)")
    assert "but it plays 3-2-A" in problems(tmp_path, text)[0][2]


def test_odd_cents_go_one_each_from_the_left_of_the_button(tmp_path):
    def with_shares(**shares):
        text = STARS.replace("€0.30 | Rake €0", "€0.30 | Rake €0.01")
        for name, share in shares.items():
            text = re.sub(rf"({name} (?:collected |.* won \())€0.10", rf"\1€{share}", text)
        return text

    assert problems(tmp_path, with_shares(South="0.09")) == []
    assert "is owed €0.10" in problems(tmp_path, with_shares(North="0.09"))[0][2]


def test_a_side_pot_may_stay_apart_after_its_all_in_player_folds(tmp_path):
    text = STARS.replace("Total pot 252", "Total pot 252 Main pot 24. Side pot 228.").replace(
        "252 from pot", "228 from side pot\nButton collected 24 from main pot"
    )
    assert problems(tmp_path, text) == []


@pytest.mark.parametrize(
    "changes",
    [
        {"Button: calls 2\n": "Button: calls 5\nUncalled bet (3) returned to Button\n"},
        {
            "(7 in chips)": "(3 in chips)",
            "blind 7 and": "blind 3 and",
            "Button: calls 2\n": "Button: checks\nUncalled bet (2) returned to Button\n",
            "14": "6",
        },
        {
            "Button collected 14 from pot": "Button cashed out the hand for 12 | Cash Out Fee 1",
            "with a 2-card: K,Q": "with a 2-card: K,Q (pot not awarded as player cashed out)",
        },
    ],
    ids=["short blind called in full", "a turn with no decision", "cash out"],
)
def test_other_ways_to_play_against_a_short_blind_pass(tmp_path, changes):
    text = STARS.split("\n\n\n")[4]
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    assert verdicts(tmp_path, text) == [(105, True)]


def test_a_hand_that_is_cancelled_before_the_deal_has_nothing_wrong(tmp_path):
    text = STARS.partition("*** DEALING")[0] + "Hand cancelled\n*** SUMMARY ***\nSeat 1: a"
    assert verdicts(tmp_path, text) == [(101, True)]


@pytest.mark.parametrize(
    "header",
    [
        "PokerStars Game #101:  Badugi Limit ($0.50/$1.00) - 2009/03/13 16:40:58 ET",
        "PokerStars Zoom Hand #101:  Badugi Limit ($0.50/$1) - 2024/03/01 12:00:00 ET",
        "PokerStars Home Game Hand #101: {A (1/2) club}  Badugi Limit ($0.50/$1 USD) - 2024/03/01",
        "PokerStars Hand #101:  Mixed (Badugi Limit, $0.50/$1.00 USD) - 2024/03/01 12:00:00 ET",
    ],
)
def test_each_kind_of_header_is_read(tmp_path, header):
    assert verdicts(tmp_path, header + STARS[STARS.index("\n") :])[0] == (101, True)


@pytest.mark.parametrize(
    "game",
    [
        "Hold'em No Limit ($1/$2 USD)",
        "Badugi Pot Limit ($1/$2)",
        "{Badugi Limit} Razz Limit ($1/$2)",
    ],
)
def test_other_games_are_skipped(tmp_path, game):
    other = OTHER_GAME.format(game)
    assert verdicts(tmp_path, other + STARS + other) == [(n, True) for n in NUMBERS]


@pytest.mark.parametrize(
    "name", ["Seat 1: x", "a: folds", "x (5 in chips)", "[b]\\", "Dealt to a", 'x said, "y', "a 2"]
)
def test_any_name_is_read_like_any_other(tmp_path, name):
    assert problems(tmp_path, STARS.replace("Hero", name)) == []


def test_an_emailed_file_is_read(tmp_path):
    text = STARS.replace("PokerStars Hand", "*********** # 2 **************\nPokerStars Hand")
    text = f"Subject: hands\n\n{text}\nPokerStars Tournament #7, Limit Badugi\n 1: Big\nThe end"
    assert verdicts(tmp_path, text) == [(n, True) for n in NUMBERS]


def test_a_hand_with_a_damaged_header_is_not_lost_in_silence(tmp_path):
    text, line = changed(STARS, "PokerStars Hand #102", "okerStars Hand #102")
    assert verdicts(tmp_path, text)[:3] == [(101, True), (None, False), (103, True)]
    assert problems(tmp_path, text)[0][1] == line + 1


def test_a_file_cut_off_within_a_hand_says_so_at_its_last_line(tmp_path):
    start = STARS.index("PokerStars Hand #106")
    for end in range(start + len("PokerStars"), STARS.rindex(" (didn't bet)")):
        text = STARS[STARS.index("PokerStars Hand #105") : end]
        ((_, line, message),) = problems(tmp_path, text)
        assert (line, "cut off" in message) == (text.rstrip().count("\n") + 1, True), text[-40:]


def test_a_hand_that_was_played_cannot_be_called_cancelled(tmp_path):
    text = STARS.replace("*** DEALING HANDS ***", "Hand cancelled", 1)
    assert "play goes on" in problems(tmp_path, text)[0][2]


def test_a_mucked_winner_is_found_when_only_the_summary_has_the_cards(tmp_path):
    shows = r"(East|South): shows .*"
    text = re.sub(shows, r"\1: mucks hand", re.sub(r"North: shows .*\n", "", STARS))
    assert any("East mucks 9-7-5-3, which does not lose" in p[2] for p in problems(tmp_path, text))


def test_a_cash_pot_may_be_shared_in_chips_of_five_cents(tmp_path):
    text = STARS.replace("€0.30 | Rake €0", "€0.30 | Rake €0.05")
    text = re.sub(r"(South (?:collected |.* won \())€0.10", r"\1€0.05", text)
    assert problems(tmp_path, text) == []


@pytest.mark.parametrize(("returned", "ok"), [(124, True), (125, False)])
def test_an_unmatched_ante_and_blind_go_back_together(tmp_path, returned, ok):
    draws = "".join(
        f"*** {draw} DRAW ***\nBig: stands pat\nTiny: stands pat\n"
        for draw in ("FIRST", "SECOND", "THIRD")
    )
    text = f"""PokerStars Hand #1: Tournament #4, $1+$0.10 USD Badugi Limit - Level V (100/200)
Table '4 1' 2-max Seat #1 is the button
Seat 1: Tiny (1 in chips)
Seat 2: Big (2999 in chips)
Tiny: posts the ante 1 and is all-in
Big: posts the ante 25
Big: posts big blind 100
*** DEALING HANDS ***
Uncalled bet ({returned}) returned to Big
{draws}*** SHOW DOWN ***
Big: shows [Qh 8s 3d 6c]
Tiny: shows [Qs 5c 5h 2d]
Big collected 2 from pot
*** SUMMARY ***
Total pot 2 | Rake 0
Seat 1: Tiny (button) showed [Qs 5c 5h 2d] and lost
Seat 2: Big (big blind) showed [Qh 8s 3d 6c] and won (2)
"""
    assert verdicts(tmp_path, text) == [(1, ok)]
