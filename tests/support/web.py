"""Tables for tests, and scripted clients that take part as a page does."""

import asyncio
import functools
import json
import re
import secrets
import subprocess
import threading
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path

from badugi._sitting.ledger import Ledger
from badugi._sitting.sitting import COMPUTER, Sitting
from badugi._web.audience import Client
from badugi._web.host import Host
from badugi._web.limits import Limits
from badugi._web.room import Room
from badugi._web.seats import Seats
from badugi._web.wording import english
from badugi.bots.practice import choose_move
from badugi.bots.seating import Opponent
from badugi.game import commit
from badugi.game.arguments import Stakes
from support.commands import COMMAND

PATIENCE = 60  # seconds. Only a test that fails waits this long.


def new_host(stacks=(500,), *, save=None, practice=False, bots=(), **options):
    """`options` are those of a Host, and its limits."""
    if practice:
        bots = [Opponent(COMPUTER, choose_move), *bots]
    seats = Seats(Sitting(Stakes(5, 10, 10, 20, 0, 4)), stacks, Ledger(), bots)
    given = {name: options.pop(name) for name in Limits._fields if name in options}
    limits = Limits(**{"computer_seconds": 0, "shuffle_seconds": PATIENCE, **given})
    return Host(Room(seats), save or (lambda record: None), limits, **options)


def in_a_loop(test):
    """Lets a test be a coroutine."""

    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


def running(*arguments, **options):
    """A new host that runs until the loop ends."""
    host = new_host(*arguments, **options)
    host.task = asyncio.create_task(host.run())
    return host


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.002)


class Scripted:
    """A client with no network between it and the host. `heard` has all that it was sent."""

    def __init__(self, host, name=None, key=None):
        self.host, self.name, self.key = host, name, key or secrets.token_hex(16)
        self.heard, self.seeds, self.dismissed = [], {}, None
        self.connect()
        if name and not key:
            self.send("sit", name=name)

    def connect(self, insist=True):
        self.client = Client(self.key, self._hear, self._dismiss)
        self.host.connect(self.client, self.name or "", insist)

    def _dismiss(self, why, closed=False):
        self.dismissed = english(why)

    def _hear(self, text):
        self.heard.append(json.loads(text))
        if self.heard[-1]["type"] == "state":
            self.table, self.you = self.heard[-1]["table"], self.heard[-1]["you"]
            self.hand = self.table["hand"]

    def send(self, kind, **fields):
        """Returns the reason if it is refused."""
        if kind in ("deal", "act", "draw", "move_on"):
            fields.setdefault("turn", self.table["turn"])
        self.host.receive(self.client, json.dumps({"type": kind, **fields}))
        return self.heard[-1].get("why") if self.heard else None

    def commit(self):
        context = self.hand["context"]
        seed = self.seeds[context] = secrets.token_bytes(32)
        digest = commit(context, self.hand["names"].index(self.name) + 1, seed)
        return self.send("commit", context=context, commitment=digest.hex())

    def give_seed(self):
        context = self.hand["context"]
        return self.send("seed", context=context, seed=self.seeds[context].hex())

    def log(self):
        lines = [line for state in self.heard for _, line in state.get("table", {}).get("news", [])]
        return re.sub("[\u2068\u2069]", "", "\n".join(lines))

    def ask(self, kind):
        self.send(kind)
        return self.heard[-1]

    def lines(self, *kinds):
        """The log as a page would hold it: the messages of these kinds, or else whole lines."""
        lines = []
        for heard in self.heard:
            if heard["type"] == "welcome":
                lines = list(heard["lines"])
            elif heard["type"] == "state":
                lines += sorted(heard["table"]["lines"] + (heard["you"] or {}).get("lines", []))
        return [message for _, kind, message in lines if kind in kinds] if kinds else lines


class Automatic(Scripted):
    """Takes its part in each shuffle, and then checks or calls, and throws `throws` cards."""

    throws = 1

    def _hear(self, text):
        super()._hear(text)
        if self.heard[-1]["type"] == "state" and self.hand:
            asyncio.get_running_loop().call_soon(self._answer)

    def _answer(self):
        choices = list(self.you.get("choices", ()))
        if choices == ["draw"]:
            self.send("draw", discards=" ".join(self.you["holding"]["cards"][4 - self.throws :]))
        elif choices and self.host.room.actor:
            self.send("act", action=choices[1])
        elif self.name in self.hand["awaited"] and self.hand["phase"] != "void":
            self.commit() if self.hand["phase"] == "commit" else self.give_seed()


def seat(host, names="Ann Bo Cy"):
    return [Scripted(host, name) for name in names.split()]


def stacks(client):
    return {player["name"]: player["stack"] for player in client.table["players"]}


def actor(players):
    return next(player for player in players if player.you.get("choices"))


async def over(client):
    await until(lambda: client.hand["phase"] == "over")


async def all_fold(players):
    """Deal to whoever is due, and let the big blind win. Returns the names by seat."""
    assert players[0].send("deal") is None
    names = players[0].hand["names"]
    dealt_in = [player for player in players if player.name in names]
    shuffle(dealt_in)
    for _ in names[1:]:
        actor(dealt_in).send("act", action="fold")
    await over(players[0])
    return " ".join(names)


def shuffle(players):
    for step in Scripted.commit, Scripted.give_seed:
        for player in players:
            assert step(player) is None


def deal(players):
    assert players[0].send("deal") is None
    shuffle(players)


@contextmanager
def serving(host, history=Path("absent.phhs")):
    """Serves on loopback from another thread, and gives the link."""
    from badugi._web.server import Server

    server, started = Server(host, history), Future()

    async def serve():
        stop = asyncio.Event()
        async with server.listening("127.0.0.1", 0) as port:
            running = asyncio.create_task(host.run())
            started.set_result((port, asyncio.get_running_loop(), stop))
            await stop.wait()
            assert running.cancel(), running.exception()

    thread = threading.Thread(target=asyncio.run, args=[serve()], daemon=True)
    thread.start()
    port, loop, stop = started.result(PATIENCE)
    try:
        yield f"http://127.0.0.1:{port}/{server.secret}/"
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join(PATIENCE)


@contextmanager
def serve_command(folder, *words, **options):
    """`badugi serve` in a process of its own. Gives the process and its link."""
    command = [*COMMAND, "serve", "--port", "0", *map(str, words)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=folder, **pipes, **options) as process:
        try:
            link = next((line for line in process.stdout if line.startswith("http")), None)
            assert link, process.stderr.read()
            yield process, link.strip()
        finally:
            process.kill()
