"""Which page may open the table's socket, and where the page itself may connect."""

import re

from .._sitting.message import Message, message

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_LONGEST_SHOWN = 100


def origin_fault(origin: str, host: str) -> Message | None:
    """Why a page from `origin` may not open a socket that was asked for with this Host header.

    Either it is another site's page, or a proxy has changed the header. The two look alike here.
    """
    scheme, _, address = origin.lower().partition("://")
    if address and address == host.lower().removesuffix(_DEFAULT_PORTS.get(scheme, "")):
        return None
    return message("closed.wrong_host", page=origin[:_LONGEST_SHOWN], host=host[:_LONGEST_SHOWN])


def content_policy(host: str) -> str:
    """A Content-Security-Policy that lets the page reach its own host, and nothing else."""
    # Safari before 16 does not count a WebSocket as 'self', so the socket is named as well. A
    # policy has no way to name an IPv6 address, and nothing else that a client sends may get in.
    can_be_named = re.fullmatch(r"[A-Za-z0-9.-]+(:[0-9]+)?", host)
    sockets = f" ws://{host} wss://{host}" if can_be_named else ""
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        f"connect-src 'self'{sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
