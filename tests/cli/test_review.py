import json
import sys

import pytest

from support.commands import badugi
from support.pokerstars import HAND, rewritten


@pytest.fixture
def history(tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text(rewritten(HAND, {"As 2h 4c Kc": "As 2h 4c 3d", "[Kc]": "[3d]"}), "utf-8")
    return path


def test_the_answer_comes_first_and_the_small_print_last(history):
    status, out, _ = badugi("review", history, history)
    lines = out.splitlines()
    assert (status, lines[0]) == (0, "Bo: +2.30 in USD, over 1 hand")
    assert lines[2] == "Costliest draws, by showdown odds"
    assert lines[3].endswith("of the pot: hand 7, first draw")
    assert lines[4] == "    Held As 2h 3d 4c. Played: throw 3d. Best: stand pat."
    assert lines[5].startswith("    Assumed, with no more betting: Cy holds ")
    assert "Left out: 1 hand repeated." in lines[-4:]


def test_the_biggest_loss_and_the_worst_position_head_the_review(history):
    renamed = {"#7": "#8", "Ann": "Di", "Cy": "Ann"}  # so that Ann has the button
    history.write_text(HAND + rewritten(HAND, renamed), "utf-8")
    assert badugi("review", history, "--player", "Ann").out.splitlines()[:3] == [
        "Ann: -2.50 in USD, over 2 hands",
        "  Biggest loss: -2.00 in hand 8",
        "  Worst position: button, -2.00 over 1 hand",
    ]


@pytest.mark.parametrize("command", ["review", "verify"])
def test_a_pattern_is_expanded_where_the_shell_left_it(history, monkeypatch, command):
    monkeypatch.chdir(history.parent)
    history.with_name("[h]ands.txt").write_text(HAND.replace("#7", "#8"), "utf-8")
    assert badugi(command, "*.txt") == badugi(command, "[h]ands.txt", "hands.txt")
    assert badugi(command, "[h]ands.txt") != badugi(command, "hands.txt")  # a real name wins
    assert badugi(command, "*.phh").err == "badugi: *.phh: there is no such file\n"


def test_json_is_one_line_with_exact_money(history):
    (line,) = badugi("review", history, "--json").out.splitlines()
    result = json.loads(line)
    assert result["player"] == "Bo"
    assert result["totals"][0].items() >= {"currency": "USD", "hands": 1, "net": "2.30"}.items()
    wanted = {"hand": 7, "round": 1, "played": "throw 3d", "best": "stand pat", "mistake": True}
    assert result["decisions"][0].items() >= wanted.items()
    assert 0 < result["decisions"][0]["loss"] < 1
    assert json.loads(badugi("review", history, "--json", "--no-prices").out)["decisions"] == []


def test_a_player_with_no_sound_hand_is_told_so(history):
    history.write_text(rewritten(HAND, {"Bo collected $4.30": "Bo collected $9"}), "utf-8")
    status, out, _ = badugi("review", history)
    assert (status, out.splitlines()[0]) == (0, "Bo has no hand that counts.")
    assert "1 hand with faults" in out


def test_a_hand_that_counts_despite_a_note_is_mentioned(history):
    history.write_text(HAND + HAND.replace("Ann", "Di"), "utf-8")  # two hands with one number
    out = badugi("review", history, "--no-prices").out
    assert out.endswith('1 hand counted with a note. "badugi verify" shows the notes.\n')
    assert f"hand 7 of {history}" in out


def test_an_unknown_player_is_refused_with_the_names(history):
    status, out, err = badugi("review", history, "--player", "Di")
    assert (status, out) == (2, "")
    assert '"Ann", "Bo", "Cy"' in err


def test_a_name_sends_no_control_code_to_the_terminal(history):
    history.write_text(HAND.replace("Bo", "B\x1b[2Jo"), "utf-8")
    assert badugi("review", history, "--no-prices").out.startswith(r"B\x1b[2Jo: +2.30")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("./hands.txt", "one of the histories"),
        ("other.txt", "is no web page"),
        ("absent/review.html", "no such folder"),
        (".", "--html needs the name of a file"),
        ("-", "--html needs the name of a file"),
    ],
)
def test_html_replaces_no_history(history, monkeypatch, name, cause):
    monkeypatch.chdir(history.parent)
    history.with_name("other.txt").write_text(HAND, "utf-8")
    before = {path: path.read_bytes() for path in history.parent.iterdir()}
    status, out, err = badugi("review", history, "--html", name)
    assert (status, out) == (2, "")
    assert cause in err
    assert {path: path.read_bytes() for path in history.parent.iterdir()} == before


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs a privilege there")
def test_a_page_that_cannot_be_written_is_refused_before_the_pricing(history, monkeypatch):
    monkeypatch.setattr("badugi.cli.review.price_hands", lambda *_: pytest.fail("it priced"))
    (page := history.with_name("page.html")).symlink_to("absent/page.html")
    status, _, err = badugi("review", history, "--html", page)
    assert status == 2
    assert "cannot be written" in err


def test_an_older_page_is_replaced_only_by_a_whole_one(history):
    page = history.with_name("page")
    assert badugi("review", history, "--html", page, "--no-prices").status == 0
    older = page.read_bytes()
    assert badugi("review", history, "--html", page, "--threads", "-1").status == 2
    assert page.read_bytes() == older
    assert badugi("review", history, "--html", page, "--player", "Cy").status == 0
    assert b"<title>Badugi review: Cy<" in page.read_bytes()
