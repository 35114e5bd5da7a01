"""`badugi serve`, in a process of its own."""

import asyncio
import secrets
import signal
import socket
import sys

import pytest

from badugi import histories
from badugi._sitting.ledger import read_ledger
from badugi.game import commit
from badugi.histories.archive import browser_stacks
from support.commands import badugi
from support.web import PATIENCE, in_a_loop, serve_command

aiohttp = pytest.importorskip("aiohttp")


async def play(link, name, leave):
    """Sit down, deal, and fold every hand, until `leave(state)`. Returns the last message."""
    async with asyncio.timeout(PATIENCE), aiohttp.ClientSession() as web:
        connection = await web.ws_connect(f"{link}socket?key={secrets.token_hex(16)}")
        await connection.send_json({"type": "sit", "name": name})
        seed = secrets.token_bytes(32)
        while True:
            message = await connection.receive_json()
            if message["type"] == "dismissed" or (message.get("you") and leave(message["table"])):
                return message
            if not message.get("you"):
                continue
            table, answer = message["table"], None
            hand = table["hand"] or {"awaited": []}
            if table["can_deal"]:
                answer = {"type": "deal", "turn": table["turn"]}
            elif message["you"].get("choices"):
                answer = {"type": "act", "turn": table["turn"], "action": "fold"}
            elif name in hand["awaited"]:
                context = hand["context"]
                digest = commit(context, hand["names"].index(name) + 1, seed)
                given = {"commit": {"commitment": digest.hex()}, "seed": {"seed": seed.hex()}}
                answer = {"type": hand["phase"], "context": context, **given[hand["phase"]]}
            if answer:
                await connection.send_json(answer)


def last_stacks(file, doubts=0):
    ledger, found = read_ledger(browser_stacks(file, 1000))
    accounts = ledger.accounts
    assert len(found) == doubts
    assert sum(account.net for account in accounts.values()) == 0
    return {name: account.chips for name, account in accounts.items()}


async def ledger_at(link):
    async with asyncio.timeout(PATIENCE), aiohttp.ClientSession() as web:
        connection = await web.ws_connect(f"{link}socket?key={secrets.token_hex(16)}")
        await connection.send_json({"type": "ledger"})
        while (answer := await connection.receive_json())["type"] != "ledger":
            pass
    return {row["name"]: (row["bought"], row["chips"], row["net"]) for row in answer["rows"]}


def in_hand(number):
    return lambda table: (hand := table["hand"]) and hand["number"] == number and "pot" in hand


def both(link, leave):
    return asyncio.gather(play(link, "Ann", leave), play(link, "ليلى 🙂", leave))


@in_a_loop
async def test_after_a_kill_the_stacks_come_back_and_the_hand_in_play_is_void(tmp_path):
    file = tmp_path / "badugi-hands.phhs"
    with serve_command(tmp_path) as (process, link):
        before, _ = await both(link, in_hand(2))
        process.kill()
    stacks = {player["name"]: player["stack"] for player in before["table"]["players"]}
    assert sorted(stacks.values()) == [495, 505]
    with serve_command(tmp_path) as (process, link):
        assert await ledger_at(link) == {
            n: (500, chips, chips - 500) for n, chips in stacks.items()
        }
        after, _ = await both(link, in_hand(2))
    assert [report.proven for report in histories.verify(file)] == [True, True]
    (first, _), text = file.read_text("utf-8").split("[2]"), file.read_text("utf-8")
    assert "starting_stacks = [500, 500]" not in text.removeprefix(first)
    assert last_stacks(file) == {p["name"]: p["stack"] for p in after["table"]["players"]}

    for cut in range(len(first) + 1, len(text) - 2, 23):  # a crash in the middle of a write
        file.write_text(text[:cut], "utf-8")
        assert last_stacks(file, doubts=1) == stacks
    file.write_text("\ufeff" + first, "utf-8", newline="\r\n")
    assert last_stacks(file) == stacks


HAND = """[1]
players = ["Ann", "Bo"]
starting_stacks = [500, 500]
finishing_stacks = [490, 510]
_deal_seeds = []
actions = []
"""


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("490", "900", "do not add up"),
        ("490, 510", "-1, 1001", "not a whole number"),
        ("490", "490.0", "not a whole number"),
        ("490, 510", "1000", "name and two stacks"),
        ('["Ann", "Bo"]', '"AB"', "name and two stacks"),
        ("finishing", "final", "name and two stacks"),
        ("Bo", "Ann", "a name of their own"),
        ('"Bo"', "[]", "a name of their own"),
        ("490,", "490", "not valid TOML"),
    ],
)
def test_an_edited_hand_is_left_out_of_the_ledger_with_its_cause(tmp_path, old, new, why):
    (file := tmp_path / "a.phhs").write_text(HAND.replace(old, new))
    ledger, (doubt,) = read_ledger(browser_stacks(file, 1000))
    assert ledger.accounts == {}
    assert doubt.startswith("line 1: left out: ")
    assert why in doubt


def test_the_host_is_told_the_latest_reasons_to_doubt_the_ledger(tmp_path):
    (tmp_path / "a.phhs").write_text(7 * HAND)
    with serve_command(tmp_path, "--file", "a.phhs") as (process, _):
        told = [process.stderr.readline().strip() for _ in range(12)]
    assert told[0] == "badugi: a.phhs: the ledger may be wrong:"
    assert told[-2].startswith('line 37: "Bo" begins with 500 chips, but last had 510.')
    assert told[-1] == "and 2 earlier"


def test_hands_at_a_terminal_bring_no_stacks_back(cli, tmp_path):
    assert "1 hand saved" in cli("play", "--hands", 1, stdin="\n\n\nfold\n").stdout
    assert last_stacks(tmp_path / "badugi-hands.phhs") == {}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends a process no such signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
@in_a_loop
async def test_a_signal_closes_the_table_and_tells_the_pages(tmp_path, name):
    number = signal.Signals[name]

    def start():
        signal.signal(number, signal.SIG_DFL)  # a job in the background may ignore it

    with serve_command(tmp_path, preexec_fn=start) as (process, link):
        async with aiohttp.ClientSession() as web:  # a bad request leaves no traceback
            assert (await web.get(link + "x" * 10_000)).status == 400
        last = await play(link, "Ann", lambda table: process.send_signal(number))
        assert last == {
            "type": "dismissed",
            "why": "The host has closed the table.",
            "message": ["closed.by_host", {}],
            "closed": True,
        }
        assert process.wait(PATIENCE) == 128 + number
        assert "█" in process.stdout.read()
        assert not process.stderr.read().strip()


@in_a_loop
async def test_a_full_disk_closes_the_table_and_the_hand_is_printed(tmp_path):
    resource = pytest.importorskip("resource")

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500))

    with serve_command(tmp_path, preexec_fn=small_disk) as (process, link):
        for last in await both(link, lambda table: False):
            assert "could not save" in last["why"]
        assert process.wait(PATIENCE) == 2
        assert "hand 2" in process.stdout.read().partition("This hand may not be saved")[2]
        (complaint,) = process.stderr.read().splitlines()
        assert complaint.startswith("badugi: badugi-hands.phhs: ")
    assert [report.proven for report in histories.verify(tmp_path / "badugi-hands.phhs")] == [True]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends a process no such signals")
@in_a_loop
async def test_ones_own_bot_takes_a_seat_and_the_ledger_is_printed_at_the_end(tmp_path):
    (tmp_path / "mine.py").write_text(
        "def broken(observations, legal):\n    return print(7**7) or 1 / 0\n"
    )
    with serve_command(tmp_path, "--bot", "mine:broken") as (process, link):
        await play(link, "[b]Ann", in_hand(3))
        process.terminate()
        printed, complaints = process.communicate(timeout=PATIENCE)
    assert complaints.startswith("823543\n")
    assert complaints.count("the first fault of broken (bot):") == 1
    assert "raised ZeroDivisionError: division by zero" in complaints
    rows = [line.rsplit(maxsplit=4) for line in printed.strip().splitlines()[-2:]]
    assert {row[0].strip() for row in rows} == {"broken (bot)", "[b]Ann"}
    assert [row[2] for row in rows] == ["500", "500"]
    assert sum(int(row[4]) for row in rows) == 0


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = badugi("serve", "--port", port, "--file", tmp_path / "a.phhs")
    assert done.status == 2
    assert f"port {port}: Address already in use" in done.err


@pytest.mark.parametrize(
    ("option", "value", "why"),
    [
        ("--port", 70000, "--port"),
        ("--timer", 0, "--timer"),
        ("--timer", "nan", "--timer"),
        ("--auto-deal", -1, "--auto-deal"),
        ("--auto-deal", "inf", "--auto-deal"),
        ("--bot", "no_such_module:bot", "no_such_module"),
        ("--hints", "--port=0", "add --practice"),
        ("--stacks", 0, "a stack"),
        ("--file", ".", "not a file"),
    ],
)
def test_a_bad_option_is_refused(option, value, why):
    done = badugi("serve", option, value)
    assert done.status == 2
    assert why in done.err


def test_a_missing_extra_is_named(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "aiohttp", None)
    monkeypatch.delitem(sys.modules, "badugi._web.server", raising=False)
    assert 'pip install ".[web]"' in badugi("serve", "--port", 0, "--file", tmp_path / "a.phhs").err
