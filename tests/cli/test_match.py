import json
import sys

import pytest

from support.commands import badugi

OWN_BOTS = """
from badugi import bots
print("loading")
calls = 0

def chatty(observations, legal):
    print("thinking")
    return bots.caller(observations, legal)

def broken(observations, legal):
    return 1 / 0

def interrupted(observations, legal):
    global calls
    calls += 1
    if calls == 100:
        raise KeyboardInterrupt
    return bots.caller(observations, legal)
"""


@pytest.fixture
def own_bots(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(OWN_BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("own_bots", None)


def test_the_answer_comes_first_and_one_seed_gives_one_report():
    done = badugi("match", "uniform", "caller", "--hands", 2000, "--seed", 1)
    assert (done.status, done.err) == (0, "")
    assert done.out.startswith("caller is better: it wins 2,")
    assert "95% interval  folds  raises  stands pat  snows" in done.out
    assert (
        badugi("match", "uniform", "caller", "--hands", 2000, "--seed", 1, "--threads", 1) == done
    )


def test_two_bots_of_one_kind_do_not_share_a_seed():
    record = json.loads(badugi("match", "uniform", "uniform", "--seed", 0, "--json").out)
    assert record["names"] == ["uniform #1", "uniform #2"]
    assert record["habits"][0] != record["habits"][1]
    (low, high), mbb, error = record["interval"][0], record["mbb"][0], record["std_error"][0]
    assert (mbb - low, high - mbb) == pytest.approx((1.96 * error,) * 2, rel=0.01)


@pytest.mark.usefixtures("own_bots")
def test_json_is_one_line_whatever_a_bot_prints_and_has_no_nan():
    done = badugi("match", "own_bots:chatty", "caller", "--hands", 2, "--json")
    assert done.err.startswith("loading\nthinking\n")
    record = json.loads(done.out, parse_constant=pytest.fail)
    assert (record["hands"], record["mbb"], record["winner"]) == (2, [0, 0], None)
    assert record["std_error"] == [None, None]


@pytest.mark.usefixtures("own_bots")
def test_a_bot_that_raises_is_named_with_its_line_and_no_traceback():
    done = badugi("match", "caller", "own_bots:broken")
    assert (done.status, done.out) == (2, "")
    assert "the bot own_bots:broken raised ZeroDivisionError: division by zero (" in done.err
    assert "own_bots.py, line 11)\nThe position: seat " in done.err
    assert "Traceback" not in done.err


@pytest.mark.usefixtures("own_bots")
@pytest.mark.parametrize("asked", [400, 10**9])
def test_ctrl_c_shows_the_result_so_far(asked):
    done = badugi("match", "own_bots:interrupted", "caller", "--hands", asked, "--json")
    assert done.status == 130
    hands = json.loads(done.out)["hands"]
    assert f"stopped after {hands:,} of {asked:,} hands" in done.err


def test_the_plot_names_the_bots_and_the_habits(tmp_path):
    matplotlib = pytest.importorskip("matplotlib")
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        done = badugi("match", "caller", "uniform", "--hands", 400, "--plot", tmp_path / "m.svg")
    assert done.status == 0
    drawn = (tmp_path / "m.svg").read_text("utf-8")
    assert all(words in drawn for words in ("caller is better", ">uniform  -2,", ">snows<"))
    assert "LineCollection" in drawn  # the intervals


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["caller"], "a match has 2 to 8 bots, not 1"),
        (["caller", "caller", "--hands", 0], "hands must be from 1"),
        (["caller", "uniform", "--seed", -1], "--seed must be 0 or more"),
        (["caller", "caller", "solved"], "the bot solved is for 2 players, not 3"),
        (["caller", "nowhere_at_all:bot"], "nowhere_at_all"),
        (["caller", "caller", "--plot", "match.txt"], "end a picture's name in"),
    ],
)
def test_bad_input_is_refused_with_the_cause(words, cause):
    done = badugi("match", *words)
    assert (done.status, done.out) == (2, "")
    assert cause in done.err
