"""`badugi play` in a real terminal."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import time

import pytest

from badugi import histories
from support.commands import COMMAND

pytestmark = pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")

CARD = re.compile("[2-9TJQKA][♣♦♥♠]")


class Terminal:
    def __init__(self, socket):
        self.socket = socket

    def tmux(self, *words):
        command = ["tmux", "-u", "-f", os.devnull, "-S", self.socket, *words]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    def until(self, text):
        """The screen with its scrollback, once its last line holds the text."""
        deadline = time.monotonic() + 30
        while True:
            screen = self.tmux("capture-pane", "-p", "-S", "-").rstrip()
            if text in screen.rpartition("\n")[2]:
                return screen
            assert time.monotonic() < deadline, screen
            time.sleep(0.02)

    def answer(self, prompt, *keys):
        screen = self.until(prompt)
        self.tmux("send-keys", *keys, "Enter")
        return screen

    def take_over(self, name):
        screen = self.until(f"only {name} is looking")
        time.sleep(0.3)  # a quicker Enter is taken for the last player's
        self.tmux("send-keys", "Enter")
        return screen


@pytest.fixture
def terminal(tmp_path):
    """Two players at an 80 by 24 terminal, at the first turn."""
    play = shlex.join([*COMMAND, "play", "North", "South"])
    play = shlex.join(["sh", "-c", f"echo $$ > pid; exec {play}"])
    script = f"trap : INT QUIT; PYTHONIOENCODING=utf-8 {play}; echo status $?; read line"
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        terminal = Terminal(os.path.join(folder, "tmux"))
        terminal.tmux("new", "-d", "-x", "80", "-y", "24", "-c", tmp_path, "sh", "-c", script)
        try:
            terminal.answer("North, your words", "some words")
            terminal.answer("South, your words")
            yield terminal
        finally:
            terminal.tmux("kill-server")


def test_nobody_sees_anothers_cards_and_the_hand_is_saved(terminal, tmp_path):
    seen = {"North": set(), "South": set()}

    def turn(name, prompt, keys, hand_over=True):
        if hand_over:
            assert not CARD.search(terminal.take_over(name))
        screen = terminal.answer(prompt, *keys)
        seen[name].update(CARD.findall(screen))
        return screen

    assert "Pot: 15" in turn("South", "[c]all 5", ["c"])
    turn("North", "[c]heck", ["c"])
    turn("North", "Discard", ["3 4"], hand_over=False)
    turn("North", "hide your cards", [], hand_over=False)
    assert "draws 2" in turn("South", "Discard", ["pat"])
    for _ in range(2):
        turn("North", "[c]heck", ["c"])
        turn("South", "[c]heck", ["c"])
        turn("North", "Discard", ["pat"])
        turn("South", "Discard", ["pat"])
    turn("North", "[c]heck", ["c"])
    assert "You play" in turn("South", "[c]heck", ["c"])
    assert [len(cards) for cards in seen.values()] == [6, 4]
    assert not seen["North"] & seen["South"]

    result = terminal.answer("next hand", "quit")
    assert len(set(CARD.findall(result))) == 8  # the discards stay hidden
    (report,) = histories.verify(tmp_path / "badugi-hands.phhs")
    assert (report.ok, report.proven, report.words) == (True, True, ("some words", ""))
    assert all(commitment.hex() in result for commitment in report.commitments)
    terminal.until("status 0")


def test_a_double_enter_shows_nothing_and_ctrl_c_hides_the_cards_and_loses_no_hand(
    terminal, tmp_path
):
    terminal.take_over("South")
    terminal.answer("[c]all 5", "c", "Enter")
    time.sleep(0.3)
    assert not CARD.search(terminal.take_over("North"))
    terminal.answer("[c]heck", "f")
    terminal.answer("next hand")
    terminal.answer("South, your words")
    terminal.answer("North, your words")
    terminal.take_over("North")
    assert CARD.search(terminal.until("[c]all 5"))
    terminal.tmux("send-keys", "C-c")
    assert not CARD.search(terminal.until("status 130"))
    assert [report.proven for report in histories.verify(tmp_path / "badugi-hands.phhs")] == [True]


def test_no_signal_leaves_cards_on_the_screen(terminal, tmp_path):
    terminal.take_over("South")
    assert CARD.search(terminal.until("[c]all 5"))
    for number in signal.SIGTSTP, signal.SIGQUIT, signal.SIGTERM:  # the first two are ignored
        os.kill(int((tmp_path / "pid").read_text()), number)
    screen = terminal.until("status 143")
    assert "The hand in play is void." in screen
    assert not CARD.search(screen)
