"""Messages on their way out. A client that stops reading is cut off, and never waited for."""

import asyncio
import json

from aiohttp import web

from .._sitting.message import Message
from .wording import explained


class Outbox:
    """One task writes to every socket: a task for each would cost more than the writing."""

    def __init__(self, most_unread: int) -> None:
        self.most_unread = most_unread
        # Each message: where it goes, its text, and whether it is the last to go there.
        self.messages: asyncio.Queue[tuple[Connection, str, bool]] = asyncio.Queue()

    async def deliver(self) -> None:
        while True:
            connection, text, last = await self.messages.get()
            await connection.write(text, last)


class Connection:
    """The way to one client."""

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, outbox: Outbox
    ) -> None:
        self._socket, self._transport, self._outbox = socket, transport, outbox
        self._closing: asyncio.Task[None] | None = None
        self._last_written = asyncio.Event()
        # A write waits only above this mark, which the limit keeps out of reach.
        transport.set_write_buffer_limits(2 * outbox.most_unread)

    def send(self, text: str) -> None:
        self._outbox.messages.put_nowait((self, text, False))

    def dismiss(self, why: Message, closed: bool = False) -> None:
        """Say why, and close the socket."""
        text = json.dumps({"type": "dismissed", **explained(why), "closed": closed})
        self._outbox.messages.put_nowait((self, text, True))
        self._closing = self._closing or asyncio.create_task(self._close())

    async def closed(self) -> None:
        if self._closing:
            await self._closing

    async def write(self, text: str, last: bool) -> None:
        try:
            if self._transport.get_write_buffer_size() + len(text) > self._outbox.most_unread:
                self._transport.abort()
            else:
                await self._socket.send_str(text)
        except ConnectionError:
            pass  # its reader sees that too, and tells the host
        if last:
            self._last_written.set()

    async def _close(self) -> None:
        await self._last_written.wait()
        await self._socket.close()
