from importlib.metadata import version

import pytest

from badugi import kernel
from badugi.cli import rank
from support.commands import badugi


def test_the_module_runs_as_the_command_and_reads_standard_input(cli):
    done = cli("rank", "--file", "-", stdin="A♠ 2♥ 4♣ 9♦\r\noops".encode("utf-16"))
    assert (done.returncode, done.stdout) == (2, "As 2h 4c 9d\t9-4-2-A\t72\n")
    assert done.stderr.startswith('badugi: standard input, line 2: "oops"')


def test_the_version_names_the_kernel():
    assert badugi("--version").out == f"badugi {version('badugi')} ({kernel()} kernel)\n"


@pytest.mark.parametrize("words", [[], ["nope"], ["rank", "--nope"], ["rank", "--cards", "x"]])
def test_wrong_usage_is_bad_input(words):
    done = badugi(*words)
    assert (done.status, done.out) == (2, "")
    assert "usage: badugi" in done.err


def test_an_unknown_option_sends_no_control_codes():
    assert r"--\x1b[2J" in badugi("rank", "--\x1b[2J").err


def test_options_may_stand_among_the_cards():
    assert '"label": "A-2"' in badugi("rank", "As", "--json", "2h", "--ace-high").out


def test_an_error_is_printed_whatever_the_terminal_can_show(cli):
    done = cli("rank", "3♠ 5♥ 66♣♦", env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 2
    assert "has no suit" in done.stderr


def test_ctrl_c_leaves_no_traceback_and_no_half_written_output(tmp_path, monkeypatch):
    def interrupted(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(rank, "write_rows", interrupted)
    (tmp_path / "f").write_text("As 2h 4c 9d")
    assert badugi("rank", "--file", tmp_path / "f", "--output", tmp_path / "out").status == 130
    assert [path.name for path in tmp_path.iterdir()] == ["f"]
