"""The page and the socket over HTTP, behind the table's secret and within its limits."""

import asyncio
import errno
import logging
import re
import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing
from functools import partial
from hmac import compare_digest
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from socket import gaierror
from time import monotonic

from aiohttp import WSMsgType, web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from .._sitting.message import Message, Refusal
from ..errors import BadugiError, printable
from .audience import Client
from .host import Host
from .invitation import qr_svg
from .origins import content_policy, origin_fault
from .outbox import Connection, Outbox
from .wording import english, explained

_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "json": "application/json",
}
_HEADERS = {
    "Referrer-Policy": "no-referrer",  # the address holds the secret
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_HEARTBEAT_SECONDS = 20
_CLOSING_SECONDS = 2
_LONGEST_LINK = 300
# In our own words, since `os.strerror` does not know the numbers that Windows' sockets give.
_LISTENING_ERRORS = {
    errno.EADDRINUSE: "Address already in use",
    errno.EADDRNOTAVAIL: "this machine does not have that address",
    errno.EACCES: "Permission denied",
}
_LOG = logging.getLogger(__name__)


def _is_the_hosts_fault(entry: logging.LogRecord) -> bool:
    """A client's bad request or lost connection is not, and gets no traceback."""
    error = entry.exc_info[1] if entry.exc_info else None
    return not isinstance(error, HttpProcessingError | ConnectionError)


_LOG.addFilter(_is_the_hosts_fault)
# On Windows, asyncio itself logs a connection that the other side has reset.
logging.getLogger("asyncio").addFilter(_is_the_hosts_fault)


class Server:
    def __init__(self, host: Host, history: Path) -> None:
        self.secret = secrets.token_hex(12)
        self._host = host
        self._history = history
        self._outbox = Outbox(host.limits.unread_bytes)
        self._websockets: set[asyncio.Transport] = set()
        self._has_warned_of_origin = False
        self._page = dict(_read_folder(files(__package__) / "page"))

    @asynccontextmanager
    async def listening(self, address: str, port: int) -> AsyncIterator[int]:
        """Serve until the block ends. It is given the port, which matters if `port` is 0."""
        app = web.Application(middlewares=[self._guard])
        app.router.add_get("/{secret}", self._add_slash)
        app.router.add_get("/{secret}/socket", self._socket)
        app.router.add_get("/{secret}/check", self._check)
        app.router.add_get("/{secret}/qr.svg", self._qr_code)
        app.router.add_get("/{secret}/hands.phhs", self._hands)
        app.router.add_get("/{secret}/{name:.*}", self._file)
        app.on_response_prepare.append(_add_headers)
        app.on_shutdown.append(self._close_table)
        runner = web.AppRunner(
            app,
            logger=_LOG,
            access_log=None,
            keepalive_timeout=30,
            shutdown_timeout=_CLOSING_SECONDS,
        )
        await runner.setup()
        delivering = asyncio.create_task(self._outbox.deliver())
        try:
            try:
                accept = partial(self._accept, runner)
                listener = await asyncio.get_running_loop().create_server(accept, address, port)
            except (OSError, UnicodeError) as error:
                cause = _why_not_listening(error)
                raise BadugiError(
                    f"cannot listen on {address}, port {port}: {cause}. See --port and --host"
                ) from None
            with closing(listener):
                yield listener.sockets[0].getsockname()[1]
        finally:
            await runner.cleanup()
            delivering.cancel()

    def _accept(self, runner: web.AppRunner) -> web.RequestHandler:
        """Take a connection, and past the limit close the oldest that are not WebSockets.

        Otherwise idle connections could use up the file handles, and no hand could be saved.
        """
        assert runner.server
        every = (connection.transport for connection in runner.server.connections)
        others = [
            transport for transport in every if transport and transport not in self._websockets
        ]
        too_many = len(others) + 1 - self._host.limits.other_connections  # with the new one
        for transport in others[: max(too_many, 0)]:
            transport.abort()
        return runner.server()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        given = request.match_info.get("secret", "")
        if not (given.isascii() and compare_digest(given, self.secret)):
            raise web.HTTPNotFound(text="There is no table here. Ask the host for the whole link.")
        return await handler(request)

    async def _add_slash(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"{self.secret}/")

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in self._page:
            raise web.HTTPNotFound
        kind = _TYPES.get(name.rpartition(".")[2])
        return web.Response(body=self._page[name], content_type=kind, charset="utf-8")

    async def _qr_code(self, request: web.Request) -> web.Response:
        """Behind a proxy, only the page knows its own address."""
        link = request.query.get("link", "")
        if not (link.isascii() and len(link) <= _LONGEST_LINK and self.secret in link):
            raise web.HTTPBadRequest(text="That is not this table's link.")
        return web.Response(body=qr_svg(link), content_type=_TYPES["svg"])

    async def _hands(self, request: web.Request) -> web.StreamResponse:
        if not self._history.exists():
            raise web.HTTPNotFound(text="No hand has been played yet.")
        # Not a FileResponse, which would prefer an old `.gz` that lies beside the file.
        headers = {"Content-Disposition": 'attachment; filename="badugi-hands.phhs"'}
        return web.Response(body=self._history.open("rb"), headers=headers)

    async def _check(self, request: web.Request) -> web.Response:
        """A browser does not tell a page why its socket was refused, so the page asks here."""
        if fault := self._origin_fault(request.query.get("origin", ""), request):
            return web.json_response(explained(fault), status=web.HTTPForbidden.status_code)
        return web.Response(status=web.HTTPNoContent.status_code)

    def _origin_fault(self, origin: str, request: web.Request) -> Message | None:
        """The host is told too, but only once: the page keeps trying."""
        fault = origin_fault(origin, request.host)
        if fault and origin and not self._has_warned_of_origin:
            self._has_warned_of_origin = True
            _LOG.warning(
                "A page was refused. %s With nginx: proxy_set_header Host $http_host;",
                english(fault, printable),
            )
        return fault

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        host, limits, query = self._host, self._host.limits, request.query
        # Browsers always send an origin. Any other program must still know the secret.
        origin = request.headers.get("Origin")
        if origin is not None and (fault := self._origin_fault(origin, request)):
            raise web.HTTPForbidden(text=english(fault))
        if not re.fullmatch("[0-9a-f]{32}", query.get("key", "")):
            raise web.HTTPBadRequest(text="The key must be 32 hex digits.")
        socket = web.WebSocketResponse(
            heartbeat=_HEARTBEAT_SECONDS,
            timeout=_CLOSING_SECONDS,
            max_msg_size=limits.message_bytes + 1,  # the least that aiohttp refuses
            compress=False,
        )
        await socket.prepare(request)
        if (transport := request.transport) is None:  # it has gone already
            return socket
        connection = Connection(socket, transport, self._outbox)
        self._websockets.add(transport)
        client = Client(query["key"], connection.send, connection.dismiss)
        try:
            host.connect(client, query.get("name", ""), "insist" in query)
            await self._read(socket, client)
        except Refusal as refusal:
            connection.dismiss(refusal.message)
        finally:
            self._websockets.remove(transport)
            host.disconnect(client)
        await connection.closed()
        return socket

    async def _read(self, socket: web.WebSocketResponse, client: Client) -> None:
        """Pass on a client's messages, within the rate that a token bucket allows."""
        limits = self._host.limits
        tokens, filled_at = float(limits.burst), monotonic()
        async for message in socket:
            if message.type is WSMsgType.ERROR:
                return
            now = monotonic()
            earned = (now - filled_at) * limits.messages_a_second
            tokens = min(tokens + earned, limits.burst) - 1
            filled_at = now
            if tokens < 0:
                raise Refusal("closed.too_many_messages")
            self._host.receive(client, message.data)

    async def _close_table(self, app: web.Application) -> None:
        self._host.close()


def _read_folder(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    """Each file's path and content."""
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _read_folder(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry.read_bytes()


def _why_not_listening(error: OSError | UnicodeError) -> str:
    if isinstance(error, gaierror | UnicodeError):
        return "there is no such address"
    # Newer versions of asyncio give no number where the machine has none of the addresses.
    return _LISTENING_ERRORS.get(error.errno or errno.EADDRNOTAVAIL, str(error))


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers["Content-Security-Policy"] = content_policy(request.host)
