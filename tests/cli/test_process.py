"""Closed streams, broken pipes and signals."""

import os
import signal
import subprocess
import time

import pytest

from support.commands import COMMAND, badugi

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a shell and signals")

HAND = "As 2h 4c 9d"


@pytest.fixture
def shell(tmp_path):
    """Run a command with redirections, where `>&0` is a pipe that nobody reads."""
    (tmp_path / "f").write_text(f"{HAND}\n" * 20_000)
    (tmp_path / "bad.phh").write_text("variant = 'FB'\n")
    reader, writer = os.pipe()
    os.close(reader)

    def run(line):
        script = ["sh", "-c", f'exec "$@" {line}', "sh", *COMMAND]
        env = os.environ | {"PYTHONUNBUFFERED": ""}
        done = subprocess.run(script, cwd=tmp_path, stdin=writer, capture_output=True, env=env)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    yield run
    os.close(writer)


PRINTING = ["rank --file f", "rank --file f --output -", "rank As2h", "verify bad.phh", "--help"]


@pytest.mark.parametrize("words", PRINTING)
def test_a_run_that_a_closed_pipe_cuts_short_is_quiet_but_no_success(shell, words):
    assert shell(f"{words} >&0") == (141, "", "")


@pytest.mark.parametrize("words", PRINTING)
def test_results_for_a_closed_output_are_an_error(shell, words):
    status, _, said = shell(f"{words} >&-")
    assert (status, said.count("\n")) == (2, 1)
    assert said.startswith("badugi: standard output is closed")


def test_a_command_that_prints_nothing_needs_no_streams(shell, tmp_path):
    assert shell("rank --file f --output out.csv <&- >&- 2>&-") == (0, "", "")
    assert (tmp_path / "out.csv").read_text("utf-8-sig") == f"{HAND},72,4,'9-4-2-A\n" * 20_000


@pytest.mark.parametrize("redirection", ["2>&-", "2>&0"])
def test_an_error_that_cannot_be_told_keeps_its_status_and_stays_out_of_the_results(
    shell, redirection
):
    assert shell(f"rank oops {redirection}") == (2, "", "")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_to_stop_leaves_the_older_output_and_no_draft(tmp_path, name):
    number = getattr(signal, name)
    (tmp_path / "out.csv").write_text("older")
    with subprocess.Popen(
        [*COMMAND, "rank", "--file", "-", "--output", "out.csv"],
        cwd=tmp_path,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # the tests may run under nohup
        **dict.fromkeys(["stdin", "stderr"], subprocess.PIPE),
    ) as process:
        os.write(process.stdin.fileno(), b"As 2h 4c 9d\n")
        while process.poll() is None and not any(p.stat().st_size for p in tmp_path.glob(".*")):
            time.sleep(0.01)
        process.send_signal(number)
        assert (process.stderr.read(), process.wait()) == (b"", -number)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.csv": "older"}


def test_a_command_leaves_the_handlers_of_signals_as_it_found_them():
    before = signal.getsignal(signal.SIGTERM)
    badugi("rank", "As")
    assert signal.getsignal(signal.SIGTERM) is before
