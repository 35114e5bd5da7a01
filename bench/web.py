"""The table in a browser: how soon a move reaches everyone, its memory, and the page's weight.

Each server has a process of its own. The clients are plain sockets on loopback, which cost little
beside it, and nothing is decoded while the clock runs. `web.py delay` times the moves alone.
"""

from __future__ import annotations

import asyncio
import json
import math
import resource
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from importlib.resources import files
from pathlib import Path
from statistics import median

from badugi import histories
from badugi.game import commit
from harness import check, heading, report

TIMED_HANDS, WARM_HANDS, MANY_HANDS = 20, 1_000, 10_000


async def serve_table(file: str) -> None:
    """As `badugi serve` does, but a client may send as fast as it likes."""
    from badugi._sitting.ledger import Ledger
    from badugi._sitting.sitting import Sitting
    from badugi._web.host import Host
    from badugi._web.limits import Limits
    from badugi._web.room import Room
    from badugi._web.seats import Seats
    from badugi._web.server import Server
    from badugi.game.arguments import read_stakes
    from badugi.histories.archive import Archive

    archive = Archive(file)
    room = Room(Seats(Sitting(read_stakes((5, 10), 10, 20, 0, 4)), [10**6], Ledger()))
    limits = Limits(messages_a_second=math.inf, burst=10**9)
    host = Host(room, lambda record: archive.add(record, None), limits)
    server = Server(host, Path(file))
    async with server.listening("127.0.0.1", 0) as port:
        running = asyncio.create_task(host.run())
        await stay_open(port, f"/{server.secret}/socket")
        running.cancel()


async def serve_bare() -> None:
    """Answers a number by sending that many letters to everyone."""
    from aiohttp import web

    everyone = []

    async def connect(request):
        own = web.WebSocketResponse(compress=False)
        await own.prepare(request)
        everyone.append(own)
        async for message in own:
            text = "x" * int(message.data)
            for other in everyone:
                await other.send_str(text)
        return own

    app = web.Application()
    app.router.add_get("/", connect)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    await stay_open(runner.addresses[0][1], "/")
    await runner.cleanup()


async def stay_open(port: int, path: str) -> None:
    """Until standard input ends. Each of its lines asks for the peak memory, in MB."""
    print(port, path, flush=True)
    while await asyncio.to_thread(sys.stdin.readline):
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(peak * (1 if sys.platform == "darwin" else 1024) / 1e6, flush=True)


class Client:
    def __init__(self, port: str, path: str) -> None:
        self.socket = socket.create_connection(("127.0.0.1", int(port)), timeout=60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(
            f"GET {path}?key={secrets.token_hex(16)} HTTP/1.1\r\nHost: table\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        self.stream = self.socket.makefile("rb")
        check(b" 101 " in self.stream.readline(), "the socket opens")
        while self.stream.readline().strip():
            pass

    def send(self, text: bytes, kind: int = 0x81) -> None:
        size = bytes([0x80 | len(text)]) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2)
        self.socket.sendall(bytes([kind]) + size + bytes(4) + text)  # with a mask of zeros

    def read(self) -> bytes:
        kind, size = self.stream.read(2)
        text = self.stream.read(size if size < 126 else int.from_bytes(self.stream.read(2)))
        if kind != 0x89:
            return text
        self.send(text, 0x8A)  # the answer to a ping
        return self.read()

    def close(self) -> None:
        self.stream.close()
        self.socket.close()


class Crowd:
    """The clients of one server."""

    def __init__(self, process: subprocess.Popen) -> None:
        self.process, self.address = process, process.stdout.readline().split()
        self.clients: list[Client] = []

    def tell(self, client: Client, text: str) -> tuple[float, list[bytes]]:
        """The seconds until everyone has the answer, and their answers."""
        started = time.perf_counter()
        client.send(text.encode())
        answers = [other.read() for other in self.clients]
        return time.perf_counter() - started, answers

    def peak_memory(self) -> float:
        print(file=self.process.stdin, flush=True)
        return float(self.process.stdout.readline())


class Table(Crowd):
    """A player's name is their place among the clients."""

    def enter(self, sit: bool) -> None:
        self.clients.append(client := Client(*self.address))
        client.read(), client.read()
        if sit:
            self.ask(len(self.clients) - 1, type="sit", name=str(len(self.clients) - 1))

    def ask(self, player: int | str, **message: object) -> tuple[float, int]:
        seconds, self.answers = self.tell(self.clients[int(player)], json.dumps(message))
        self.table = json.loads(self.answers[-1])["table"]
        return seconds, len(self.answers[-1])

    def play(self, fold: bool):
        """One hand. It yields the seconds and the bytes of each move."""
        self.ask(0, type="deal", turn=self.table["turn"])
        context, names = self.table["hand"]["context"], self.table["hand"]["names"]
        seeds = {name: secrets.token_bytes(32) for name in names}
        for party, name in enumerate(names, 1):
            digest = commit(context, party, seeds[name]).hex()
            self.ask(name, type="commit", context=context, commitment=digest)
        for name in names:
            self.ask(name, type="seed", context=context, seed=seeds[name].hex())
        while (seat := self.table["hand"]["actor"]) is not None:
            you = json.loads(self.answers[int(names[seat])])["you"]
            if "draw" in you["choices"]:
                move = {"type": "draw", "discards": you["holding"]["cards"][3]}
            else:
                move = {"type": "act", "action": list(you["choices"])[0 if fold else 1]}
            yield self.ask(names[seat], turn=self.table["turn"], **move)


@contextmanager
def started(kind: type[Crowd], *words: object):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, __file__, *words], **pipes) as process:
        crowd = kind(process)
        try:
            yield crowd
        finally:
            for client in crowd.clients:
                client.close()


def delay(file: Path) -> None:
    with ExitStack() as stack:
        table = stack.enter_context(started(Table, "table", file))
        bare = stack.enter_context(started(Crowd, "bare"))
        for number in range(8 + 50):
            table.enter(sit=number < 8)
            bare.clients.append(Client(*bare.address))
        times = [
            (seconds, bare.tell(bare.clients[0], str(size))[0])
            for _ in range(TIMED_HANDS)
            for seconds, size in table.play(fold=False)
        ]
    check([hand.proven for hand in histories.verify(file)] == [True] * TIMED_HANDS, "the hands")
    ours, theirs = map(median, zip(*times, strict=True))
    detail = f"{ours * 1e3:.2f} against {theirs * 1e3:.2f} ms, medians of {len(times):,}"
    work = "a move reaches 8 players and 50 visitors"
    report(work, ours / theirs, "x a bare broadcast", at_most=3, detail=detail)


def memory(file: Path) -> None:
    """Three play. In every tenth hand a visitor comes and goes, and nobody folds."""
    with started(Table, "table", file) as table:
        for _ in range(3):
            table.enter(sit=True)
        for number in range(1, MANY_HANDS + 1):
            if watched := number % 10 == 0:
                table.enter(sit=False)
            list(table.play(fold=not watched))
            if watched:
                table.clients.pop().close()
            if number == WARM_HANDS:
                early = table.peak_memory()
        late = table.peak_memory()
        check(table.table["hand"]["number"] == MANY_HANDS, "the number of hands")
    work, detail = f"peak memory after {MANY_HANDS:,} hands", f"{late:.1f} against {early:.1f} MB"
    report(work, late / early, f"x that after {WARM_HANDS:,}", at_most=1.05, detail=detail)


def weight() -> None:
    page = files("badugi._web") / "page"
    own = sum(len(file.read_bytes()) for file in page.iterdir() if file.is_file())
    words = sum(len(file.read_bytes()) for file in (page / "messages").iterdir())
    detail = f"{words / 1000:.0f} KB of it messages, in all languages"
    report("the page, all its files", (own + words) / 1000, "KB", at_most=150, detail=detail)


def main() -> None:
    heading("The table in a browser")
    weight()
    with tempfile.TemporaryDirectory() as folder:
        delay(Path(folder, "timed.phhs"))
        memory(Path(folder, "many.phhs"))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["table", file]:
            asyncio.run(serve_table(file))
        case ["bare"]:
            asyncio.run(serve_bare())
        case ["delay"]:
            with tempfile.TemporaryDirectory() as folder:
                delay(Path(folder, "timed.phhs"))
        case _:
            main()
