"""The guards and limits of the server, over loopback."""

import asyncio
import json
import re
import secrets
import socket
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import pytest

from badugi._sitting.message import message
from support.web import PATIENCE, Scripted, in_a_loop, new_host, until

aiohttp = pytest.importorskip("aiohttp")

from badugi._web import invitation  # noqa: E402
from badugi._web.server import Server  # noqa: E402


@asynccontextmanager
async def table(history=None, **limits):
    host = new_host(**limits)
    server = Server(host, history)
    async with (
        asyncio.timeout(PATIENCE),
        server.listening("127.0.0.1", 0) as port,
        aiohttp.ClientSession() as web,
    ):
        yield host, web, f"http://127.0.0.1:{port}/{server.secret}/"


def socket_of(link):
    return f"{link}socket?key={secrets.token_hex(16)}"


async def last_words(connection):
    return [json.loads(received.data) async for received in connection][-1]


@in_a_loop
async def test_without_the_secret_there_is_nothing(tmp_path):
    (tmp_path / "hands").write_text("[1]")
    (tmp_path / "hands.gz").write_text("stale")
    async with table(tmp_path / "hands") as (_, web, link):
        assert await (await web.get(link + "hands.phhs")).text() == "[1]"
        assert str((await web.get(link[:-1])).url) == link
        assert (await web.get(link + "..%2Fserver.py")).status == 404
        root = link.rsplit("/", 2)[0]
        for wrong in f"{root}/", f"{link[:-2]}/", f"{link[:-1]}0/", f"{root}/é/":
            for name in "", "main.js", "hands.phhs", "qr.svg", "check", socket_of(""):
                assert (await web.get(wrong + name)).status == 404


@in_a_loop
async def test_the_page_may_load_nothing_from_elsewhere():
    async with table() as (_, web, link):
        headers = (await web.get(link)).headers
        policy = headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none';")
        assert {source for rule in policy.split(";") for source in rule.split()[1:]} == {
            "'none'",
            "'self'",
            f"ws://{urlsplit(link).netloc}",  # for Safari before 16
            f"wss://{urlsplit(link).netloc}",
        }
        odd = (await web.get(link, headers={"Host": "x; script-src *"})).headers
        assert "connect-src 'self';" in odd["Content-Security-Policy"]
        assert headers["Referrer-Policy"] == "no-referrer"


@in_a_loop
async def test_a_page_from_another_origin_cannot_open_the_socket():
    async with table() as (host, web, link):
        own = link.rsplit("/", 2)[0]
        for origin in "http://other.test", "null", "http://127.0.0.1", own + "0":
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await web.ws_connect(socket_of(link), origin=origin)
        assert not host.audience.clients
        await web.ws_connect(socket_of(link), origin=own)
        proxied = {"origin": "https://cards.test", "headers": {"Host": "cards.test"}}
        await web.ws_connect(socket_of(link), **proxied)
        await web.ws_connect(socket_of(link), **proxied | {"headers": {"Host": "Cards.test:443"}})


@pytest.mark.parametrize("passed_on", ["cards.test", "127.0.0.1:8432"])
@in_a_loop
async def test_a_proxy_that_changes_the_host_is_named_to_the_page_and_the_host(passed_on, caplog):
    async with table() as (_, web, link):
        origin, headers = "https://cards.test:8443", {"Host": passed_on}
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await web.ws_connect(socket_of(link), origin=origin, headers=headers)
        answer = await web.get(link + "check", params={"origin": origin}, headers=headers)
        assert answer.status == 403
        told = await answer.json()
        assert told["message"] == ["closed.wrong_host", {"page": origin, "host": passed_on}]
        (warning,) = caplog.messages
        assert told["why"] in warning
        whole = {"Host": "cards.test:8443"}
        answer = await web.get(link + "check", params={"origin": origin}, headers=whole)
        assert answer.status == 204


@in_a_loop
async def test_each_language_is_served():
    async with table() as (_, web, link):
        words = await (await web.get(link + "messages/ar.json")).json()
        assert words["move.fold"] == "انسحاب"


@in_a_loop
async def test_past_each_limit_the_connection_is_closed():
    async with table(visitors=2, messages_a_second=0) as (host, web, link):
        long, quick, third = [await web.ws_connect(socket_of(link)) for _ in range(3)]
        assert "takes no more" in (await last_words(third))["why"]
        await long.send_str('{"type":"ping"}'.ljust(1024))
        while (await long.receive_json())["type"] != "pong":
            pass
        await long.send_str('{"type":"sit","name":"Ann"}'.ljust(1025))
        await long.receive()
        assert long.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        for _ in range(host.limits.burst):
            await quick.send_json({"type": "ping"})
        await quick.send_json({"type": "sit", "name": "Bo"})
        assert "too many messages" in (await last_words(quick))["why"]
        assert not host.audience.clients
        assert not host.room.seats.players


@in_a_loop
async def test_idle_connections_make_room_and_shut_nobody_out():
    async with table(other_connections=2) as (_, web, link):
        player = await web.ws_connect(socket_of(link))
        port = urlsplit(link).port
        idle = [await asyncio.open_connection("127.0.0.1", port) for _ in range(5)]
        assert (await web.get(link)).status == 200
        assert await idle[0][0].read() == b""
        await player.send_json({"type": "ping"})
        while (await player.receive_json())["type"] != "pong":
            pass
        for _, writer in idle:
            writer.close()


@in_a_loop
async def test_a_client_that_stops_reading_is_cut_off_and_holds_up_nobody():
    async with table() as (host, web, link):
        port, path = re.fullmatch(r".*:(\d+)(/.*)", socket_of(link)).groups()
        with socket.create_connection(("127.0.0.1", port)) as deaf:
            upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13"
            key = f"Sec-WebSocket-Key: {'A' * 22}=="
            deaf.sendall(f"GET {path} HTTP/1.1\r\nHost: x\r\n{upgrade}\r\n{key}\r\n\r\n".encode())
            await until(lambda: host.audience.clients)
            (stalled,) = host.audience.clients
            reader, ann = await web.ws_connect(socket_of(link)), Scripted(host, "Ann")
            while stalled in host.audience.clients:
                host.room.log.tell("note", message("log.leaves", name="x" * 25_000))  # a big one
                ann.send("sit_in" if ann.table["players"][0]["out"] else "sit_out")
                while (await reader.receive_json()).get("table") != ann.table:
                    pass
            assert len(host.audience.clients) == 2


@in_a_loop
async def test_the_qr_code_is_made_only_for_this_tables_link():
    async with table() as (_, web, link):
        answer = await web.get(link + "qr.svg", params={"link": link})
        assert answer.content_type == "image/svg+xml"
        for other in "", "http://other.test/", link * 100:
            assert (await web.get(link + "qr.svg", params={"link": other})).status == 400


def test_a_server_on_every_address_is_named_by_its_home_network_first(monkeypatch):
    from ifaddr import IP, Adapter

    addresses = ["127.0.0.1", "172.17.0.1", "169.254.1.1", ("fe80::1", 0, 1), "192.168.1.7"]
    adapter = Adapter("a", "a", [IP(address, 24, "a") for address in addresses])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    links = invitation.links("0.0.0.0", 80, "s")
    assert links == ["http://192.168.1.7:80/s/", "http://172.17.0.1:80/s/"]
    assert invitation.links("::", 80, "s") == ["http://[::1]:80/s/"]
