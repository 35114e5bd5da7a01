"""`badugi bot` as the arena starts it: a process of its own, on pipes."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

from support.arena import event, hello, lines
from support.commands import COMMAND

A_TURN = (
    {"t": "hand-start", "seat": 0},
    event("deal-hole", seat=0, cards=["As", "2h", "3d", "4c"]),
    {"t": "act", "decision": {"kind": "wager", "call": 5, "raise": {"min_to": 20}}},
)
NOISY = """
import atexit, os
print("loading")
atexit.register(print, "leaving")

def mine(observations, legal):
    print("thinking")
    os.write(1, b"from compiled code")
    return [2]
"""


def test_a_bot_in_the_current_folder_loads_and_its_prints_stay_off_the_protocol(cli, tmp_path):
    (tmp_path / "mybot.py").write_text(NOISY)
    as_installed = {"PYTHONSAFEPATH": "1"}  # which keeps the current folder off the path
    done = cli("bot", "mybot:mine", stdin=lines(hello(), *A_TURN), env=as_installed)
    assert done.stdout == '{"t":"join"}\n{"t":"action","action":{"kind":"raise","to":20}}\n'
    assert done.returncode == 0
    for noise in "loading", "thinking", "from compiled code", "leaving":
        assert noise in done.stderr


def test_each_answer_is_sent_at_once_and_the_end_of_the_match_ends_the_command():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        ThreadPoolExecutor(1) as reader,
        subprocess.Popen([*COMMAND, "bot", "solved"], **pipes) as bot,
    ):

        def exchange(*messages):
            print(lines(*messages), end="", file=bot.stdin, flush=True)
            return reader.submit(bot.stdout.readline).result(timeout=60)

        try:
            assert json.loads(exchange(hello())) == {"t": "join"}
            assert json.loads(exchange(*A_TURN))["action"]["kind"] in ("call", "raise")
            assert (exchange({"t": "match-end"}), bot.wait(60)) == ("", 0)
        finally:
            bot.kill()


def test_solved_does_not_join_a_table_of_three(cli):
    done = cli("bot", "solved", stdin=lines(hello(seats=3)))
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "badugi: the arena, line 1: the bot solved is for 2 players, not 3\n"
