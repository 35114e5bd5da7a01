"""The commands `equity`, `odds` and `advise`."""

import json
import os
import signal
import subprocess
import sys

import pytest

import badugi
from badugi.cli._reports.options import entries_in


def answer(cli, *words):
    done = cli(*words, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    "words",
    [
        ["As2h3d", "J badugi+", "--dead", "Kc", "Qc"],
        ["As", "2h", "3d", "vs", "J", "badugi+", "--dead", "Kc", "--dead", "Qc"],
        ["--dead", "Kc Qc", "As", "2h", "3d", "vs", "J badugi+"],
        ["--dead", "Kc", "Qc", "A♠2♥3♦", "J badugi+"],
    ],
)
def test_equity_is_the_librarys(cli, words):
    policy = [badugi.Policy(pat="9J"), badugi.Policy(pat="K")]
    how = {"draws": 2, "dead": "Kc Qc", "policy": policy, "samples": 5000, "seed": 3}
    expected = badugi.equity(["As2h3d", "J badugi+"], **how)
    options = ["--draws", 2, "--pat", "9J", "--pat", "K", "--samples", 5000, "--seed", 3]
    record = answer(cli, "equity", *words, *options)
    for name in ("equity", "win", "tie", "std_error"):
        assert tuple(record[name]) == getattr(expected, name)
    assert (record["hands"], record["exact"]) == (["As 2h 3d", "J badugi+"], False)


def test_equity_says_what_it_assumed_in_plain_text(cli):
    printed = cli("equity", "As2h3d", "J975", "--draws", "1", "--dead", "Kc").stdout
    for words in (
        "Hand 1 keeps As 2h 3d and draws 1.",
        'Hand 2 is "J975": the badugi J-9-7-5 (24 holdings',
        "Dead cards: Kc.",
        "Policy of each player: stand pat on any badugi",
        "1 draw to come, and no betting. Exact.",
    ):
        assert words in printed
    assert printed.isascii()
    assert "\x1b" not in printed


def test_the_words_of_one_range_stay_together(cli):
    record = answer(cli, "equity", "A23,", "A24", "J", "badugi+", "A25", "tri", "--samples", 9)
    assert record["hands"] == ["A23, A24", "J badugi+", "A25", "tri"]


def test_sampled_odds_show_their_error(cli):
    printed = cli("odds", "A23", "--samples", 10_000, "--seed", 1, "--chance", "badugi").stdout
    assert "cumulative  error" in printed
    assert '(error 0.50%) to end in "badugi"' in printed
    # About half stay a tri, and the root of 0.5 * 0.5 / 10,000 is 0.5%.
    assert printed.split("3 or 4 tri")[1].split()[2] == "0.50%"


def test_odds(cli):
    record = answer(cli, "odds", "As", "2h", "3d", "Kd", "--draws", 1, "--chance", "badugi")
    assert record["chance"] == {"badugi": pytest.approx(10 / 48)}
    assert record["distribution"][1] == pytest.approx(1 / 48)
    assert "51.23%" in cli("odds", "As2h3dKd").stdout


@pytest.mark.parametrize(
    "words",
    [
        ["As2h3dKc", "--against", "Jc", "9s", "7h", "5d"],
        ["--against", "Jc9s7h5d", "As", "2h", "3d", "Kc"],
        ["As", "2h", "3d", "Kc", "vs", "Jc", "9s", "7h", "5d"],
    ],
)
def test_advise(cli, words):
    best = answer(cli, "advise", *words, "--draws", 1)["options"][0]
    assert (best["keep"], best["discard"]) == ("As 2h 3d", "Kc")
    assert best["equity"] == pytest.approx(7 / 44)


def test_advise_says_when_options_are_too_close_to_call(cli):
    how = ["--samples", 20_000, "--seed", 1]
    assert "Too close to call" in cli("advise", "As Ah 2d 3c", *how).stdout
    assert "Too close to call" not in cli("advise", "As Ks 2d 3c", *how).stdout


@pytest.mark.parametrize(
    "command", [["equity", "A23", "A24"], ["odds", "A23"], ["advise", "As2h3dKd"]]
)
def test_plot_saves_a_picture(cli, tmp_path, command):
    pytest.importorskip("matplotlib")
    assert cli(*command, "--samples", 1000, "--plot", "out.png").returncode == 0
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["equity"], "there is no hand"),
        (["equity", "A23"], "2 to 8 players, not 1"),
        (["equity", "As", "2h", "3d", "random"], "not clear whose cards"),
        (["equity", "As2h3d", "As4c"], "As is in two places: hand 1 and hand 2"),
        (["equity", "A23", "\x1b[2J"], r"\x1b[2J"),
        (["equity", "A23", "A24", *["--pat", "J"] * 3], "3 times for 2 players"),
        (["equity", "A23", "A24", "--samples", "0"], "samples must be"),
        (["equity", "A23", "A24", "--plot", "out.txt"], ".png"),
        (["equity", "A23", "A24", "--plot", "nowhere/out.png"], "no folder"),
        (["odds", "A23", "vs", "A24"], "one hand"),
        (["odds", "75x"], "75 tri"),
        (["advise", "As2h3d"], "all four cards"),
    ],
)
def test_bad_input_exits_with_2(cli, words, cause):
    done = cli(*words)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def on_a_terminal(*words, interrupt_at=None):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "100", "PYTHONIOENCODING": "utf-8"}
    process = subprocess.Popen(
        [sys.executable, "-m", "badugi", *words],
        stdout=theirs,
        stderr=theirs,
        env=environment,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(theirs)
    shown = b""
    try:
        while chunk := os.read(ours, 4096):
            shown += chunk
            if interrupt_at and interrupt_at in shown:
                process.send_signal(signal.SIGINT)
                interrupt_at = None
    except OSError:  # how Linux says that the other side has closed
        pass
    os.close(ours)
    return process.wait(60), shown.decode()


def test_a_terminal_gets_suit_symbols_and_bars():
    status, shown = on_a_terminal("equity", "As2h3d", "2s5h6d")
    assert status == 0
    assert "A♠" in shown
    assert "█" * 18 in shown


def test_long_work_shows_progress_and_ctrl_c_stops_it():
    words = ["equity", "tri", "tri", "--samples", "5000000000"]
    status, shown = on_a_terminal(*words, interrupt_at=b"Dealing")
    assert status == 130
    assert "Traceback" not in shown


@pytest.mark.parametrize(
    "players",
    [
        ["7 tri to 4 badugi", "top 20%", "random"],
        ["A23 or A24", "tri but not 5 tri+", "not 8 badugi+"],
        ["4 to 6 badugi", "5 high two-card", "8 tri or better", "tri"],
        ["A23, 8 tri+:0.5", "A23-A26"],
        ["As2h3d4c,", "5s6h7d8c,", "A23,", "KsKhKdKc"],
        ["As2h", "3d4c"],
        ["As2h3d", "Kc", "5s6h", "7d8c", "random"],
        ["A23,", "8 tri+"],
        ["A23,", "8 tri+,", "J badugi+"],
        ["A23,", "8 tri+,", "As2h3d"],
        ["As2h3d,", "A23, A24"],
        ["badugi, 8 tri+", "random"],
    ],
)
def test_players_need_no_quotes(players):
    assert entries_in(" ".join(players).split()) == players


def test_a_quoted_range_takes_no_more_words():
    assert entries_in(["A 2 3", "tri"]) == ["A 2 3", "tri"]


def test_a_plus_range_with_no_badugi_says_how_to_add_them(cli):
    printed = cli("odds", "8 tri+", "--chance", "7 tri or better", "--samples", 9).stdout
    for text in ("8 tri+", "7 tri or better"):
        assert f'holds no badugi. To add them, write "badugi, {text}".' in " ".join(printed.split())
