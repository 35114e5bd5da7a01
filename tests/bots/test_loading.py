import sys

import pytest

import badugi
from badugi import BadugiError, bots
from badugi.bots.loading import load_bot
from badugi.game import Tables
from support.bot_modules import write_mybot

MINE = """
import functools, types
from badugi.bots import caller

def mine(observations, legal): return [2] * len(legal)
def of_a_view(view): ...
class Net:
    def __call__(self, observations, legal): return [2] * len(legal)
net = Net()
models = types.SimpleNamespace(best=mine)
number = 5

@functools.wraps(of_a_view)
def wrapped(observations, legal): return [2] * len(legal)

def __getattr__(name):
    raise (OSError("no weights") if name == "lazy" else AttributeError(name))
"""


@pytest.mark.parametrize("name", ["mine", "net", "net.__call__", "models.best", "wrapped"])
def test_a_module_in_the_current_folder_loads(tmp_path, monkeypatch, name):
    write_mybot(MINE, tmp_path, monkeypatch)
    tables = Tables(2)
    assert load_bot(f"mybot:{name}")(tables.observe(), tables.legal) == [2, 2]


def test_our_own_bots_load_and_a_seed_repeats():
    assert load_bot("caller") is load_bot("badugi.bots:caller") is bots.caller
    tables = Tables(200, seed=1)
    for name in "uniform", "solved":
        one, same, other = [load_bot(name, s)(tables.observe(), tables.legal) for s in (1, 1, 2)]
        assert one.tolist() == same.tolist() != other.tolist()


@pytest.mark.parametrize("name", ["book.zip", "c:book.zip"])
def test_a_saved_solution_loads_even_with_a_colon_in_its_path(tmp_path, monkeypatch, name):
    if ":" in name and sys.platform == "win32":
        name = str(tmp_path / "book.zip")
    monkeypatch.chdir(tmp_path)
    badugi.solver.opening_book().save(name)
    tables = Tables(200, seed=1)
    turns = tables.observe(), tables.legal
    assert load_bot(name, 1)(*turns).tolist() == bots.solved(seed=1)(*turns).tolist()


@pytest.mark.parametrize(
    ("source", "text", "cause"),
    [
        (MINE, "", "no such file. A bot is caller, uniform"),
        (MINE, "mybot", "write mybot:mine"),
        ("from badugi.bots import solved", "mybot:solved", r"Call it: bots.solved\(\)"),
        (MINE, "mybot:", "no such file"),
        (MINE, ".mybot:mine", "no such file"),
        (MINE, r"C:\bots\whole.zip", "no such file"),
        (MINE, "mybot.py", "write mybot:mine"),
        (MINE, "mybot.py:mine", "write mybot:mine"),
        (MINE, "absent:mine", "no module absent is in this folder"),
        (MINE, "absent.inner:mine", "no module absent.inner is"),
        (MINE, "mybot:absent", "mybot.py has no absent"),
        (MINE, "mybot:lazy", "reading lazy raised OSError: no weights"),
        (MINE, "mybot:Net", "Net is a class"),
        (MINE, "mybot:number", "number is not a function"),
        (MINE, "mybot:of_a_view", "not a function of two arguments"),
        (MINE, ".", "no such file"),
        ("\nimport absent", "mybot:mine", r"No module named 'absent' \(.*mybot.py, line 2\)"),
        ("def mine(:", "mybot:mine", r"SyntaxError: .*\(mybot.py, line 1\)$"),
        ("1 / 0", "mybot:mine", "importing mybot raised ZeroDivisionError: division by zero"),
        ("raise SystemExit", "mybot:mine", r"raised SystemExit \("),
    ],
    ids=lambda value: "mine" if value is MINE else None,
)
def test_what_does_not_load_is_refused_with_the_cause(tmp_path, monkeypatch, source, text, cause):
    write_mybot(source, tmp_path, monkeypatch)
    with pytest.raises(BadugiError, match=cause):
        load_bot(text)


def test_a_file_that_is_no_solution_of_the_whole_hand_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("raise")
    badugi.solve(draws=0, pot=4).save(tmp_path / "spot.zip")
    for name, cause in ("notes.txt", "solution"), ("spot.zip", "whole hand"):
        with pytest.raises(BadugiError, match=f"did not load: .*{cause}"):
            load_bot(str(tmp_path / name))
